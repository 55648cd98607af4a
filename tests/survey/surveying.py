"""Starts surveys as real processes, and reads what they leave."""

from __future__ import annotations

import json
import subprocess
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BOUTON = ROOT / "build" / "bouton"
PATIENCE = 120  # seconds; reached only if something hangs

# No period of this game is known, so the job lasts until its time is up.
ENDLESS = "period octal:0.007 --to 10^8"
# Every worker gets stuck on an endless job with half of the quick ones still to do.
QUICK = [f"{heap} 5 --brief" for heap in range(40)]
STALLING = QUICK[:20] + [ENDLESS, ENDLESS + " --threads 1"] + QUICK[20:]


def write_jobs(folder: Path, jobs: list[str]) -> None:
    (folder / "jobs").write_text("\n".join(jobs))


def survey(folder: Path, *flags: str) -> list[str]:
    return ["survey", str(folder / "jobs"), "-o", str(folder / "results"), *flags]


def records(folder: Path) -> list[dict[str, Any]]:
    lines = (folder / "results").read_text().splitlines()
    return sorted(map(json.loads, lines), key=lambda record: record["index"])


def wait_for_lines(folder: Path, count: int, process: subprocess.Popen[str]) -> None:
    results = folder / "results"
    deadline = time.monotonic() + PATIENCE
    while True:
        running = process.poll() is None
        if results.exists() and results.read_bytes().count(b"\n") >= count:
            return
        assert running and time.monotonic() < deadline
        time.sleep(0.005)


def expect_each_job_once(folder: Path, jobs: list[str]) -> None:
    found = records(folder)
    assert [record["job"] for record in found] == jobs
    for record in found:
        if record["job"].startswith(ENDLESS):
            assert record["error"]["kind"] == "limit"
        else:
            first, second = map(int, record["job"].split()[:2])
            assert record["result"]["grundy"] == str(first ^ second)
