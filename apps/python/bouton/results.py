"""Typed answers. Each has the fields of its command's JSON as attributes, with Python integers."""

import functools
import os
import re
import typing
from dataclasses import dataclass, field
from decimal import Decimal
from html import escape
from pathlib import Path
from types import NoneType
from typing import Any, Literal

from .display import MOST_SHOWN, grid_html, html_of, text_of

Convention = Literal["normal", "misere"]
Outcome = Literal["P", "N"]

_INTEGER = re.compile("0|-?[1-9][0-9]*")
_PNG_SIGNATURE = b"\x89PNG"


def number_or_text(text: str) -> int | str:
    """Through Decimal, because int() refuses more than 4,300 digits."""
    return int(Decimal(text)) if _INTEGER.fullmatch(text) else text


@functools.cache
def _inner_type(hint: Any) -> Any:
    """X from `list[X]` or `X | None`."""
    arguments = [each for each in typing.get_args(hint) if each is not NoneType]
    return _inner_type(arguments[0]) if len(arguments) == 1 else hint


@functools.cache
def _field_types(result: type) -> dict[str, Any]:
    return {name: _inner_type(hint) for name, hint in typing.get_type_hints(result).items()}


def _load(value: Any, kind: Any) -> Any:
    """JSON holds big integers as strings, so digits are a number unless the field is text."""
    if isinstance(value, str):
        return value if kind is str else number_or_text(value)
    if isinstance(value, list):
        return [_load(item, kind) for item in value]
    if isinstance(value, dict):
        return (kind or Result)(value)
    return value


class Result:
    """A command's answer. vars() gives all its fields, which depend on the flags."""

    def __init__(self, fields: dict[str, Any]) -> None:
        result: type = type(self)
        kinds = _field_types(result)
        vars(self).update({name: _load(value, kinds.get(name)) for name, value in fields.items()})

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"this answer has no {name}, only {', '.join(vars(self))}")

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={text_of(value)}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"

    def _repr_html_(self) -> str:
        return grid_html([], vars(self).items())


class Method(Result):
    """How an answer is known."""

    kind: Literal["theorem", "period", "table", "search"]
    name: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.name}"

    def _repr_html_(self) -> str:
        return escape(str(self))


class Move(Result):
    to: str
    text: str = ""  # in words, unless brief=True
    again: bool = False  # the same player moves again
    forces: bool = False  # the opponent must reply in the first piece left


class Grid(Result):
    """A table of working, such as the heaps in binary."""

    title: str
    header: list[str]
    rows: list[list[str]]
    footer: list[list[str]]

    def _repr_html_(self) -> str:
        return grid_html(self.header, self.rows + self.footer, self.title)


class Working(Result):
    grids: list[Grid]


class Solution(Result):
    position: str
    convention: Convention
    outcome: Outcome  # N: the player to move wins
    grundy: int | Literal["moon"] | None  # None if unknown, and in misère play
    winning_moves: list[Move]
    moves_complete: bool
    method: Method
    explanation: list[str]  # these two are absent with brief=True
    working: Working
    score: int | None = None  # for games played for points
    best_moves: list[Move]
    genus: str  # with of="genus"

    @property
    def winning(self) -> bool:
        """Whether the player to move wins."""
        return self.outcome == "N"

    def _verdict(self) -> list[str]:
        lines = [f"{self.position}  ({'misère' if self.convention == 'misere' else 'normal'} play)",
                 f"The player to move {'wins' if self.winning else 'loses'} "
                 f"({self.outcome}-position)."]
        for label, value in ("Grundy value", self.grundy), ("Score", self.score):
            if value is not None:
                lines.append(f"{label}: {value if isinstance(value, str) else text_of(value)}")
        return lines + [f"Known by {self.method}"]

    def _moves(self) -> list[str]:
        lines = [f"{move.text}  ->  {move.to}" if move.text else move.to
                 for move in self.winning_moves[:MOST_SHOWN]]
        complete = self.moves_complete and len(lines) == len(self.winning_moves)
        return lines if complete else lines + ["(there may be other winning moves)"]

    def __str__(self) -> str:
        return "\n".join(self._verdict() + ["  " + move for move in self._moves()])

    def _repr_html_(self) -> str:
        position, *verdict = [escape(line) for line in self._verdict()]
        moves = "".join(f"<li>{escape(move)}</li>" for move in self._moves())
        html = f"<p><b>{position}</b><br>{'<br>'.join(verdict)}</p><ul>{moves}</ul>"
        if "working" not in vars(self):
            return html
        why = "".join(map(html_of, self.working.grids))
        why += "".join(f"<p>{escape(sentence)}</p>" for sentence in self.explanation)
        return f"{html}<details><summary>Why</summary>{why}</details>"


class Option(Move):
    """A move, with the value and outcome that it leaves where these are within reach."""

    grundy: int | Literal["moon"] | None
    outcome: Outcome | None


class Options(Result):
    position: str
    convention: Convention
    options: list[Option]
    options_complete: bool


class Rules(Result):
    """A ruleset's entry in the catalogue."""

    name: str
    title: str
    usage: str
    rules: str
    source: str
    solved: list[str]
    open: list[str]
    examples: list[str]


class Period(Result):
    """g(n + period) = g(n) + saltus from n = preperiod on. Only `proved` is a fact."""

    ruleset: str
    convention: Convention
    status: Literal["proved", "observed", "none"]
    period: int | None
    preperiod: int | None
    saltus: int | None
    last_exception: int | None
    first_heap: int
    values: list[int | str | None]  # from first_heap on; outcomes in misère play


class Match(Result):
    position: str
    coordinates: list[int]  # one for each range; with size=..., `size` instead


class CountRow(Result):
    n: int
    count: int


class Count(Result):
    family: str
    convention: Convention
    method: Method
    count: int  # with by=..., `rows` instead
    rows: list[CountRow]
    sum: int  # with sum=...
    where: str


class Counterexample(Result):
    position: str
    actual: int | str
    guess: int | str


class Check(Result):
    """True if the guess holds on the whole family."""

    family: str
    claim: str
    holds: bool
    checked: int
    failures: int
    counterexamples: list[Counterexample]
    method: Method

    def __bool__(self) -> bool:
        return self.holds


class Discovery(Result):
    """A formula that fits every position tried. It is a conjecture, never a proof."""

    formula: str | None
    status: Literal["conjecture", "none"]
    refuted: str  # a formula that fitted, and then failed on the larger box
    counterexample: Counterexample


@dataclass(frozen=True)
class Picture:
    """An SVG or PNG image, which a notebook shows."""

    data: bytes = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_bytes(self.data)

    def _repr_png_(self) -> bytes | None:
        return self.data if self.data.startswith(_PNG_SIGNATURE) else None

    def _repr_svg_(self) -> str | None:
        return None if self.data.startswith(_PNG_SIGNATURE) else self.data.decode()


class Growth(Result):
    pattern: str
    stage: int
    total: int
    new: int
    method: Method
