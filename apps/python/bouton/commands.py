"""The commands as functions. `bouton COMMAND --help`, or run("help", COMMAND), lists the flags."""

import io
import json
import os
import sys
from pathlib import Path
from typing import Any, Protocol, TypeVar

from .arguments import Part, spell, spell_flags
from .engines import solver_for
from .errors import InputError
from .results import (
    Check, Count, Discovery, Growth, Match, Options, Period, Picture, Result, Rules, Solution,
)

Answer = TypeVar("Answer", bound=Result)

# These take one position, so a Python range stands for its heaps rather than for an axis.
_POSITION_COMMANDS = {"solve", "options", "play", "reduce", "encode"}


class Output:
    """What the command line would print, and its exit status."""

    def __init__(self) -> None:
        self.status = 0
        self.notes: list[str] = []
        self._bytes = io.BytesIO()

    @property
    def data(self) -> bytes:
        return self._bytes.getvalue()

    def __str__(self) -> str:
        return self.data.decode(errors="replace")

    __repr__ = __str__

    def write(self, data: bytes) -> None:
        self._bytes.write(data)

    def note(self, sentence: str) -> None:
        self.notes.append(sentence)

    def read_line(self) -> str | None:
        return None


class _Console(Output):
    def write(self, data: bytes) -> None:
        print(data.decode(errors="replace"), end="", flush=True)

    def note(self, sentence: str) -> None:
        print(sentence, file=sys.stderr)

    def read_line(self) -> str | None:
        try:
            return input()
        except EOFError:
            return None


def _run(command: str, parts: Part, flags: dict[str, Any], output: Output) -> Output:
    text = spell(parts, ranges=command not in _POSITION_COMMANDS)
    # A survey's jobs have solvers of their own, so its rules must reach it as flags.
    with solver_for({} if command == "survey" else flags) as solver:
        output.status = solver.run(command, text, spell_flags(command, flags), output)
    return output


def run(command: str, /, *parts: Part, **flags: Any) -> Output:
    """Any command, with its output as it stands: run("table", "nim 0..3 0..3", format="latex")."""
    return _run(command, parts, flags, Output())


def _answer(kind: type[Answer], command: str, parts: Part, flags: dict[str, Any]) -> Answer:
    output = _run(command, parts, {**flags, "json": True}, Output())
    fields = json.loads(output.data)
    if output.notes:
        fields["notes"] = fields.get("notes", []) + output.notes
    return kind(fields)


def solve(*position: Part, **flags: Any) -> Solution:
    """Who wins, with which moves, and why: solve("1 3 5"), solve([1, 3, 5], misere=True)."""
    if flags.get("batch") is not None:
        raise InputError("solve() takes one position: call it in a loop, or use run()")
    return _answer(Solution, "solve", position, flags)


def options(*position: Part, **flags: Any) -> Options:
    """Every move, with the value that it leaves."""
    return _answer(Options, "options", position, flags)


def play(*position: Part, **flags: Any) -> None:
    """A game against the perfect opponent, through print() and input()."""
    _run("play", position, flags, _Console())


def rules(name: str = "", **flags: Any) -> list[Rules]:
    """The catalogue of games, or the entry of one."""
    catalogue = json.loads(run("rules", name, json=True, **flags).data)
    return [Rules(entry) for entry in catalogue["rulesets"]]


def period(*game: Part, **flags: Any) -> Period:
    """The period as the heap left out grows: period("kayles"), period("wythoff", 5)."""
    return _answer(Period, "period", game, flags)


def find(*family: Part, **flags: Any) -> list[Match]:
    """The P-positions of a family, or with value=G those of that value."""
    lines = run("find", family, json=True, **flags).data.splitlines()
    return [Match(json.loads(line)) for line in lines]


def count(*family: Part, **flags: Any) -> Count:
    """How many P-positions a family has, or with value=G how many have that value."""
    return _answer(Count, "count", family, flags)


def check(*family: Part, **flags: Any) -> Check:
    """Tests a guess on a whole family: check("nim 2x0..50", losing="a == b")."""
    return _answer(Check, "check", family, flags)


def discover(*family: Part, **flags: Any) -> Discovery:
    """Looks for a formula for the values, or with of="outcome" for the P-positions."""
    return _answer(Discovery, "discover", family, flags)


def _picture(command: str, parts: Part, flags: dict[str, Any]) -> Picture:
    if flags.get("output") is None:
        return Picture(run(command, parts, **{"format": "svg", **flags}).data)
    run(command, parts, **flags)
    return Picture(Path(flags["output"]).read_bytes())


def plot(*family: Part, **flags: Any) -> Picture:
    """A picture of a family, in SVG unless format="png". output=FILE also saves it."""
    return _picture("plot", family, flags)


def grow(*pattern: Part, **flags: Any) -> Growth:
    """The size of a growth pattern at a stage: grow("toothpick", 32).total."""
    return _answer(Growth, "grow", pattern, flags)


def draw(*pattern: Part, **flags: Any) -> Picture:
    """The picture of a growth pattern at a stage: draw("toothpick", 32)."""
    return _picture("grow", pattern, flags)


def survey(jobs: str | Path, output: str | Path, **flags: Any) -> list[Result]:
    """Runs the file's jobs that `output` does not hold yet, and returns every line of `output`.

    The jobs know the rules given by rule= or rules=, but not those of define().
    """
    run("survey", os.fspath(jobs), output=output, **flags)
    return [Result(json.loads(line)) for line in Path(output).read_bytes().splitlines()]


class _Command(Protocol):
    def __call__(self, *parts: Part, **flags: Any) -> Result:
        ...


def _mirror(command: str) -> _Command:
    def function(*parts: Part, **flags: Any) -> Result:
        return _answer(Result, command, parts, flags)

    function.__name__ = function.__qualname__ = command.replace("-", "_")
    function.__doc__ = f'`bouton {command}`. Its flags are in run("help", "{command}").'
    return function


classify = _mirror("classify")
encode = _mirror("encode")
monoid = _mirror("monoid")
morphism = _mirror("morphism")
move_set = _mirror("move-set")
quantum = _mirror("quantum")
quotient = _mirror("quotient")
reduce = _mirror("reduce")
soak = _mirror("soak")
