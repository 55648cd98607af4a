"""The compiled solvers behind the functions, and the user's rulesets, which all of them know.

A solver takes one call at a time, so each call borrows an idle one from a pool. A script reuses one
solver and its caches; threads, and a ruleset that itself asks a question, each get another.
"""

import atexit
import inspect
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from ._native import Solver, read_text
from .errors import InputError

Rule = TypeVar("Rule", bound=str | Callable[..., object])
_Definition = Callable[[Solver], None]

_SECONDS_TO_STOP = 5

_definitions: list[_Definition] = []
_idle: list["_Engine"] = []
_busy: set["_Engine"] = set()
_exiting = threading.Event()


class _Engine:
    def __init__(self) -> None:
        self.solver = Solver()
        self.known = 0  # how many of the definitions

    def catch_up(self) -> None:
        while self.known < len(_definitions):
            _definitions[self.known](self.solver)
            self.known += 1


@contextmanager
def _borrow() -> Iterator[_Engine]:
    try:
        engine = _idle.pop()
    except IndexError:
        engine = _Engine()
    _busy.add(engine)
    try:
        engine.catch_up()
        yield engine
    finally:
        _busy.remove(engine)
        _idle.append(engine)
        if _exiting.is_set() and threading.current_thread().daemon:
            raise SystemExit


@atexit.register
def _stop_daemon_threads() -> None:
    """Python would abort if it had to end one of them in the middle of compiled code."""
    _exiting.set()
    deadline = time.monotonic() + _SECONDS_TO_STOP
    while _busy and time.monotonic() < deadline:
        for engine in list(_busy):
            engine.solver.cancel()
        time.sleep(0.01)


def _remember(definition: _Definition) -> None:
    with _borrow() as engine:
        try:
            definition(engine.solver)
        except BaseException:
            # The rules before the bad one were taken, and no other solver will ever know them.
            engine.solver, engine.known = Solver(), 0
            raise
        _definitions.append(definition)
        if _definitions[engine.known] is definition:  # unless another thread came between
            engine.known += 1


def _heap_names(function: Callable[..., object]) -> list[str]:
    """The parameters without a default; none for a function of any number of heaps."""
    parameters = inspect.signature(function).parameters.values()
    if any(each.kind == each.VAR_POSITIONAL for each in parameters):
        return []
    names = [each.name.upper() for each in parameters
             if each.default is each.empty and each.kind != each.VAR_KEYWORD]
    if not names:
        raise InputError("a ruleset's function takes its heaps as arguments")
    return names


def define(rule: Rule, *, name: str | None = None, interchangeable: bool = False) -> Rule:
    """Adds a ruleset for all later calls, in place of an earlier one of that name.

    `rule` is text in the rule language, or a function from heaps to their options. An option is a
    list of independent pieces, each an integer (in a game on one heap) or a tuple of heaps. The
    ruleset has the function's name unless told. `interchangeable` promises that the order of the
    heaps is immaterial, which shortens the search. Returns `rule`, so that it can be a decorator.
    """
    if isinstance(rule, str):
        if name is not None or interchangeable:
            raise InputError("a rule in text gives its own name and symmetry: 'mine: {x,y} -> ...'")
        text: str = rule
        _remember(lambda solver: solver.define(text, ""))
    elif callable(rule):
        function: Callable[..., object] = rule
        title = name or str(getattr(function, "__name__", ""))
        heaps, rules = _heap_names(function), inspect.getdoc(function) or ""
        _remember(lambda solver: solver.add_function(
            function, title, heaps, interchangeable, rules))
    else:
        raise TypeError(f"a rule is text or a function, not {rule!r}")
    return rule


def _define_file(path: str) -> None:
    # The file may be gone, or changed, by the time another solver catches up.
    text = read_text(path)
    _remember(lambda solver: solver.define(text, path))


@contextmanager
def solver_for(flags: dict[str, Any]) -> Iterator[Solver]:
    """Lends a solver, after taking the flags that define rulesets out of `flags` to obey them."""
    if (path := flags.pop("rules", None)) is not None:
        _define_file(os.fsdecode(path))
    for given in flags.pop("rules_text", None), flags.pop("rule", None):
        for rule in given if isinstance(given, (list, tuple)) else [given]:
            if rule is not None:
                define(rule)
    with _borrow() as engine:
        yield engine.solver


def forget() -> None:
    """Frees what earlier calls have computed. Rulesets stay defined."""
    _idle.clear()
