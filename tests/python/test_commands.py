"""Arguments, results, tables and the manual."""

import doctest
import gc
import io
import re
from pathlib import Path
from typing import Any

import numpy
import pytest

import bouton
from bouton import _native

ROOT = Path(__file__).parents[2]


def test_the_manual_shows_what_the_module_does() -> None:
    page = re.sub("^```.*", "", (ROOT / "docs/python.md").read_text(), flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    for results in runner.run(examples), doctest.testmod(bouton):
        assert results.attempted > 0 and results.failed == 0


def test_every_command_has_a_function() -> None:
    names = {command.replace("-", "_") for command in _native.FLAGS}
    assert names - set(bouton.__all__) == {"help", "manual", "completion"}


@pytest.mark.parametrize("parts", [
    ("1 2 3",), ([1, 2, 3],), ((1, 2, 3),), (1, 2, 3), ("nim", [1, 2], 3), (range(1, 4),),
    (numpy.array([1, 2, 3]),), (numpy.int64(1), numpy.uint8(2), numpy.array(3)),
])
def test_spellings_of_a_position(parts: Any) -> None:
    assert bouton.solve(*parts).position == "nim 1 2 3"


@pytest.mark.parametrize("position", [
    1e18, [3.0], True, [1, False], [numpy.bool_(True)], numpy.ones(2), {2, 3}, b"3", None,
])
def test_what_is_no_integer_is_refused(position: Any) -> None:
    with pytest.raises(TypeError):
        bouton.solve(position)


def test_flags_are_checked() -> None:
    assert bouton.solve(1, misere=0, max_moves=None, time_limit=1.5).convention == "normal"
    for flags in {"max_moves": 2.0}, {"max_moves": True}, {"misere": "no"}:
        with pytest.raises(TypeError):
            bouton.solve(1, **flags)
    with pytest.raises(bouton.InputError, match="did you mean --misere"):
        bouton.solve(1, misre=True)
    with pytest.raises(bouton.InputError, match="step 1"):
        bouton.table(range(0, 9, 2))


def test_integers_pass_whole_at_any_length() -> None:
    huge = 7**9000
    answer = bouton.solve([huge, 5])
    assert answer.grundy == huge ^ 5
    assert len(repr(answer)) > 7000 and len(str(answer)) > 7000


def test_text_fields_stay_text() -> None:
    assert bouton.solve(2, 5).working.grids[0].rows[0][-1].isdigit()
    assert bouton.discover("nim 0..5 0..5", where="a == b").formula == "0"
    assert bouton.solve("kayles 3", of=["genus", "birthday"]).birthday == 3


def test_each_failure_has_its_type(tmp_path: Path) -> None:
    with pytest.raises(bouton.InputError, match="negative"):
        bouton.solve([3, -5])
    with pytest.raises(bouton.LimitError, match="memory limit"):
        bouton.table("wythoff 0..9999 0..9999", memory_limit="1M")
    with pytest.raises(bouton.IoError):
        bouton.solve(1, rules=tmp_path / "absent")


def test_answers_of_other_commands() -> None:
    assert [option.grundy for option in bouton.options(1, 2).options] == [2, 0, 1]
    assert [row.count for row in bouton.count("nim 2x0..3", by="max").rows] == [1, 2, 3, 4]
    assert bouton.check("nim 2x0..9", losing="a == b")
    assert not bouton.check("nim 2x0..9", grundy="a + b")
    assert bouton.rules("wythoff")[0].name == "wythoff"
    assert bouton.quotient("kayles", to=3).order == 6
    assert bouton.run("check", "nim 0..3", grundy=0).status == 1


def test_a_survey_takes_rules_and_reports_failures(tmp_path: Path) -> None:
    jobs = tmp_path / "jobs"
    jobs.write_text("one {2..3}\ntwo 2\nabsent 1\n")
    lines = bouton.survey(jobs, tmp_path / "results", rule=["one: n -> n-1", "two: n -> n-2"])
    lines.sort(key=lambda line: int(line.index))
    assert [line.result.grundy for line in lines[:3]] == [0, 1, 1]
    assert lines[3].error.kind == "input"


def test_play_uses_the_console(monkeypatch: Any, capsys: Any) -> None:
    monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
    bouton.play(1, 3, 5)
    assert "1 3 5" in capsys.readouterr().out


def test_a_table_is_the_memory_of_the_engine_and_outlives_it() -> None:
    table = bouton.table(range(200, 300), range(50))
    bouton.forget()
    gc.collect()
    owner: Any = table
    while isinstance(owner, numpy.ndarray):
        owner = owner.base
    assert isinstance(owner.obj, _native.Cells)
    assert (table == numpy.bitwise_xor.outer(numpy.arange(200, 300), numpy.arange(50))).all()


def test_tables_of_other_things() -> None:
    assert bouton.table("nim 0..2", misere=True).tolist() == [1, 0, 1]
    assert bouton.table(range(2**70, 2**70 + 2)).tolist() == [2**70, 2**70 + 1]
    assert bouton.table("kayles 3..3", of="genus").tolist() == ["3^31"]
    by_size = bouton.tabulate("pnim", size=range(1, 4))
    assert by_size.values.tolist() == [bouton.solve(each).grundy for each in by_size.positions]


def test_notebook_display() -> None:
    assert "take 3, leaving 2" in bouton.solve(1, 3, 5)._repr_html_()
    assert "<th>7</th><td>N</td>" in bouton.tabulate("nim 7..99 0..1", of="outcome")._repr_html_()
    html = bouton.count("nim 2x0..3", where="a < b", by="max")._repr_html_()
    assert "a &lt; b" in html and "<th>count</th>" in html


def test_pictures(tmp_path: Path) -> None:
    assert bouton.grow("toothpick", 32).total == 683
    for picture in bouton.plot("wythoff", range(9), range(9)), bouton.draw("toothpick", 8):
        assert "</svg>" in str(picture._repr_svg_()) and picture._repr_png_() is None
    saved = bouton.plot("kayles 0..50", output=tmp_path / "kayles.png")
    assert saved._repr_png_() == (tmp_path / "kayles.png").read_bytes()
    assert saved == bouton.plot("kayles 0..50", format="png")
