"""Python values as the text that the engine's one parser reads."""

import operator
import os
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from typing import Any, SupportsIndex, Union

from ._native import FLAGS
from .errors import InputError

# A piece of a position: text, a heap, or several of these. In a family, a range is an axis.
Part = Union[str, SupportsIndex, Iterable["Part"]]


def digits(number: int) -> str:
    """Like str(), which refuses integers of more than 4,300 digits."""
    return format(Decimal(number), "f")


def _number(value: Any) -> str:
    # NumPy's booleans pass for integers in its older releases.
    if not hasattr(value, "__index__") or type(value).__name__ in ("bool", "bool_"):
        raise TypeError(f"expected an integer or text, not the {type(value).__name__} {value!r}")
    return digits(operator.index(value))


def _range(span: range) -> str:
    if span.step != 1 or not span:
        raise InputError(f"a range must have step 1 and not be empty, unlike {span!r}")
    return f"{digits(span.start)}..{digits(span.stop - 1)}"


def _is_list(value: object) -> bool:
    """Sets and mappings are no lists of heaps: they have already dropped the repeats."""
    if isinstance(value, (Set, Mapping, bytes, bytearray)) or getattr(value, "ndim", 1) == 0:
        return False
    return isinstance(value, Iterable)


def spell(part: Any, ranges: bool, separator: str = " ") -> str:
    """With `ranges`, range(3) is `0..2`; without, it is the heaps `0 1 2`."""
    if isinstance(part, str):
        return part
    if isinstance(part, os.PathLike):
        return os.fsdecode(part)
    if isinstance(part, range) and ranges:
        return _range(part)
    if _is_list(part):
        return separator.join(spell(each, ranges, separator) for each in part)
    return _number(part)


def _flag_value(name: str, value: Any, known: Mapping[str, str]) -> str | None:
    if name not in known:
        return ""  # the engine refuses it, and suggests the nearest
    if not known[name]:
        if value not in (True, False) or isinstance(value, float):
            raise TypeError(f"{name} is True or False, not {value!r}")
        return "" if value else None
    if name == "time-limit" and not isinstance(value, (str, bool)):
        return repr(float(value))  # the one quantity that need not be whole
    return spell(value, ranges=True, separator="\n" if name == "rule" else ",")


def spell_flags(command: str, flags: Mapping[str, Any]) -> list[tuple[str, str]]:
    """max_moves=3 is `--max-moves 3`, misere=True is `--misere`, and None is no flag at all."""
    spelt = []
    for keyword, value in flags.items():
        name = keyword.rstrip("_").replace("_", "-")
        text = None if value is None else _flag_value(name, value, FLAGS.get(command, {}))
        if text is not None:
            spelt.append((name, text))
    return spelt
