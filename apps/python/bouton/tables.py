"""Tables as NumPy arrays over the engine's own memory."""

import itertools
import json
from typing import TYPE_CHECKING, Any

from ._native import FIRST_SPELT, Cells
from .arguments import Part, spell, spell_flags
from .display import MOST_SHOWN, grid_html
from .engines import solver_for
from .results import Convention, Method, Result, number_or_text

if TYPE_CHECKING:
    from numpy.typing import NDArray

MOON = -1  # a loony position, which has no Grundy value
NO_POSITION = -2  # the ruleset objects to these heaps


class Table(Result):
    """values[i, j] is the position with heaps corner[0] + i and corner[1] + j."""

    family: str
    of: str
    convention: Convention
    method: Method
    corner: list[int]
    positions: list[str]  # with size=..., those along the one axis

    @property
    def values(self) -> "NDArray[Any]":
        array: "NDArray[Any]" = vars(self)["values"]
        return array

    def _cell(self, index: tuple[int, ...]) -> object:
        value = self.values.item(index)
        if value in (MOON, NO_POSITION):
            return "moon" if value == MOON else ""
        return "PN"[value] if self.of == "outcome" else value

    def _repr_html_(self) -> str:
        shape = self.values.shape
        if len(shape) not in (1, 2):
            return super()._repr_html_()
        steps = [range(min(side, MOST_SHOWN)) for side in shape]
        labels: list[list[Any]] = [
            [first + step for step in axis] for first, axis in zip(self.corner, steps)]
        caption = f"{self.of} of {self.family}, {self.convention} play; known by {self.method}"
        if max(shape) > MOST_SHOWN:
            caption += f" (cut at {MOST_SHOWN} a side)"
        rows = ([label, *map(self._cell, itertools.product([step], *steps[1:]))]
                for step, label in zip(steps[0], self.positions or labels[0]))
        return grid_html(["", *labels[1]] if len(shape) == 2 else [], rows, caption)


def _array(cells: Cells, symbols: bool) -> "NDArray[Any]":
    import numpy  # here, because it takes longer to load than most questions take to answer

    memory = memoryview(cells)  # type: ignore[arg-type]
    array = numpy.frombuffer(memory, dtype=f"i{cells.width}")
    if cells.spelt:
        spelt = numpy.array([text if symbols else number_or_text(text) for text in cells.spelt],
                            dtype=object)
        marked = array <= FIRST_SPELT
        indices = FIRST_SPELT - array[marked]
        array = array.astype(object)
        array[marked] = spelt[indices]
    return array.reshape(cells.shape)


def tabulate(*family: Part, **flags: Any) -> Table:
    """Like table(), with the family as it was understood and how the values are known."""
    with solver_for(flags) as solver:
        cells = solver.table(spell(family, ranges=True), spell_flags("table", flags))
    result = Table(json.loads(cells.json))
    vars(result)["values"] = _array(cells, symbols=result.of == "genus")
    return result


def table(*family: Part, **flags: Any) -> "NDArray[Any]":
    """Grundy values over a box, with an axis for each range: table("wythoff 0..99 0..99").

    With of="outcome" or in misère play, 0 is P and 1 is N. The array is the engine's own, in a
    narrow signed type; a table with symbols or values of 2^63 or more is an array of objects.
    """
    return tabulate(*family, **flags).values
