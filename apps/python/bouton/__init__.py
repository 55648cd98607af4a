"""An exact solver and workbench for Nim and its relatives.

Each command of the command line is a function. Its arguments make up the position, as text or as
integers, and its keywords are the flags:

>>> solve([1, 3, 5]).grundy
7
>>> count("nim 3x0..15", unordered=True).count
51
"""

from ._native import VERSION
from .commands import (
    Output, check, classify, count, discover, draw, encode, find, grow, monoid, morphism, move_set,
    options, period, play, plot, quantum, quotient, reduce, rules, run, soak, solve, survey,
)
from .engines import define, forget
from .errors import Error, InputError, IoError, LimitError
from .results import (
    Check, Count, Counterexample, CountRow, Discovery, Growth, Match, Method, Move, Option, Options,
    Period, Picture, Result, Rules, Solution,
)
from .tables import MOON, NO_POSITION, Table, table, tabulate

__version__ = VERSION
__all__ = [
    "MOON", "NO_POSITION", "Check", "Count", "CountRow", "Counterexample", "Discovery", "Error",
    "Growth", "InputError", "IoError", "LimitError", "Match", "Method", "Move", "Option", "Options",
    "Output", "Period", "Picture", "Result", "Rules", "Solution", "Table", "check", "classify",
    "count", "define", "discover", "draw", "encode", "find", "forget", "grow", "monoid",
    "morphism", "move_set", "options", "period", "play", "plot", "quantum", "quotient", "reduce",
    "rules", "run", "soak", "solve", "survey", "table", "tabulate",
]
