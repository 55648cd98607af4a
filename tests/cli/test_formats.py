"""The files that bouton writes, as other programs read them."""

import csv
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pytest

BOUTON = Path(__file__).resolve().parents[2] / "build" / "bouton"
SVG = "{http://www.w3.org/2000/svg}"


def write(line: str, file: Path) -> Path:
    subprocess.run([BOUTON, *line.split(), "-o", file], check=True, timeout=120)
    return file


@pytest.mark.parametrize("sides", [(21,), (3, 301), (2, 3, 70_000)])
def test_numpy_reads_a_table(tmp_path: Path, sides: tuple[int, ...]) -> None:
    ranges = " ".join(f"0..{side - 1}" for side in sides)
    table = numpy.load(write(f"table nim {ranges}", tmp_path / "table.npy"))
    assert numpy.array_equal(table, numpy.bitwise_xor.reduce(numpy.indices(sides)))


def test_a_csv_reader_keeps_a_position_with_commas_whole(tmp_path: Path) -> None:
    with open(write("find subtraction:1,3 0..2", tmp_path / "found.csv"), newline="") as file:
        rows = [(row["a"], row["position"]) for row in csv.DictReader(file)]
    assert rows == [("0", "subtraction:1,3 0"), ("2", "subtraction:1,3 2")]


@pytest.mark.parametrize("line", ["plot wythoff 0..20 0..20 --where a<b", "grow toothpick 5"])
def test_an_xml_parser_reads_a_picture(tmp_path: Path, line: str) -> None:
    assert ElementTree.parse(write(line, tmp_path / "picture.svg")).getroot().tag == SVG + "svg"


def test_graphviz_draws_a_game_graph() -> None:
    graph = subprocess.check_output([BOUTON, "options", "1", "2", "--format", "dot"])
    picture = ElementTree.fromstring(subprocess.check_output(["dot", "-Tsvg"], input=graph))
    kinds = [group.get("class") for group in picture.iter(SVG + "g")]
    assert (kinds.count("node"), kinds.count("edge")) == (5, 7)
