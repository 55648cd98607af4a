"""What only a real process shows: its peak memory, its last resort for time, and broken output."""

from __future__ import annotations

import json
import os
import resource
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest

BOUTON = Path(__file__).resolve().parents[2] / "build" / "bouton"
PATIENCE = 120  # seconds; reached only if something hangs
LIMIT_MB = 48

# A child's peak starts from its parent's size, so a small process stands in between.
MEASURE = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:])
print(status, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
"""


def run(*words: str, **options: Any) -> subprocess.CompletedProcess[str]:
    options.setdefault("stdout", subprocess.PIPE)
    return subprocess.run([BOUTON, *words], stderr=subprocess.PIPE, text=True, timeout=PATIENCE,
                          **options)


def run_within_memory(*words: str, text: str = "") -> tuple[int, str]:
    """Returns the exit status and the output, having checked the peak memory."""
    command = [str(BOUTON), *words, "--json", "--memory-limit", f"{LIMIT_MB}M"]
    done = subprocess.run([sys.executable, "-S", "-c", MEASURE, *command], input=text,
                          capture_output=True, text=True, timeout=PATIENCE)
    status, kilobytes = map(int, done.stderr.split()[-2:])
    assert kilobytes <= 1.2 * LIMIT_MB * 1024
    return status, done.stdout


@pytest.mark.parametrize("piece, count", [("7 + ", 10**6), ("7 ", 5 * 10**6), ("kayles 7+", 10**5),
                                          ("9^5000 ", 20_000), ("       ", 10**7)])
def test_a_huge_line_is_refused_within_the_memory_limit(piece: str, count: int) -> None:
    status, output = run_within_memory("solve", "--batch", "-", text=piece * count + "7")
    assert status == 3 and f"memory limit of {LIMIT_MB} MB" in output


@pytest.mark.parametrize("line", ["misere nim 10^7 + kayles 20", "pass (nim 10^7 + wythoff 3 4)",
                                  "table nim 1000000x0..1", "options 10^7 --max-moves 10^8"])
def test_other_work_keeps_the_memory_limit(line: str) -> None:
    assert run_within_memory(*line.split())[0] in (0, 3)


def test_a_long_position_gets_the_moves_that_fit() -> None:
    status, output = run_within_memory("solve", "--batch", "-", text=f"{10**17} " * 50_001)
    answer = json.loads(output)
    assert status == 0 and answer["winning_moves"] and not answer["moves_complete"]


def test_each_job_of_a_survey_has_the_memory_limit_to_itself() -> None:
    jobs = "table nim 1000000x0..1\n3 5\ntable nim 0..999 0..999 -o /dev/null --memory-limit 1G"
    done = run("survey", "-", "--memory-limit", "1M", "--threads", "2", input=jobs)
    records = sorted(map(json.loads, done.stdout.splitlines()), key=lambda record: record["index"])
    assert [record["exit"] for record in records] == [3, 0, 0]
    assert "memory limit of 1 MB" in records[0]["error"]["message"]


def test_the_time_limit_ends_a_wait_for_input() -> None:
    silent, held_open = os.pipe()
    done = run("solve", "--batch", "-", "--time-limit", "0.1", "--json", stdin=silent)
    os.close(silent)
    os.close(held_open)
    assert done.returncode == 3
    assert "time limit of 0.1 s" in json.loads(done.stdout)["error"]["message"]


def test_a_closed_pipe_ends_quietly() -> None:
    closed, pipe = os.pipe()
    os.close(closed)
    done = run("table", "nim", "0..300", "0..300", stdout=pipe)
    os.close(pipe)
    assert (done.returncode, done.stderr) == (-signal.SIGPIPE, "")


@pytest.mark.parametrize("line", ["1 3 5", "1 3 5 --json", "table nim 0..300 0..300"])
def test_a_full_disk_is_reported(line: str) -> None:
    with open("/dev/full", "w") as full:
        done = run(*line.split(), stdout=full)
    assert done.returncode == 4 and "cannot write" in done.stderr


def test_a_failed_write_leaves_the_old_file(tmp_path: Path) -> None:
    file = tmp_path / "table.csv"
    file.write_text("old")
    done = run("table", "nim", "0..300", "0..300", "-o", str(file),
               preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
    assert done.returncode == 4
    assert list(tmp_path.iterdir()) == [file] and file.read_text() == "old"
