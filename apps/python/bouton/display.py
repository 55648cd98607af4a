"""Results as text and as HTML for notebooks. Every string is escaped: users name their rulesets."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

from .arguments import digits

# A notebook shows this many items of a list, or rows and columns of a table.
MOST_SHOWN = 40


def text_of(value: object) -> str:
    """Like repr(), for integers of any length and with long lists cut short."""
    if isinstance(value, int) and not isinstance(value, bool):
        return digits(value)
    if isinstance(value, list):
        more = [f"... {len(value)} in all"] if len(value) > MOST_SHOWN else []
        return f"[{', '.join([text_of(item) for item in value[:MOST_SHOWN]] + more)}]"
    return repr(value)


def html_of(value: object) -> str:
    if hasattr(value, "_repr_html_"):
        return str(value._repr_html_())
    if isinstance(value, list) and value and hasattr(value[0], "_repr_html_"):
        return records_html([vars(item) for item in value[:MOST_SHOWN]], len(value))
    return escape(value if isinstance(value, str) else text_of(value))


def grid_html(header: Sequence[object], rows: Iterable[Sequence[object]], caption: str = "",
              labelled: bool = True) -> str:
    """If `labelled`, the first cell of each row is its heading."""
    def line(cells: Sequence[object], headings: int) -> str:
        return "<tr>" + "".join(
            f"<th>{html_of(cell)}</th>" if column < headings else f"<td>{html_of(cell)}</td>"
            for column, cell in enumerate(cells)) + "</tr>"

    title = f"<caption>{escape(caption)}</caption>" if caption else ""
    body = "".join(line(row, int(labelled)) for row in rows)
    return f"<table>{title}{line(header, len(header)) if header else ''}{body}</table>"


def records_html(records: Sequence[Mapping[str, object]], total: int) -> str:
    keys = list(dict.fromkeys(key for record in records for key in record))
    caption = f"The first {len(records)} of {total}" if total > len(records) else ""
    rows = ([record.get(key, "") for key in keys] for record in records)
    return grid_html(keys, rows, caption, labelled=False)
