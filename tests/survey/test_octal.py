"""Surveys of three-digit octal games, against the published periods."""

from __future__ import annotations

import json
import subprocess
from collections import Counter
from pathlib import Path

from surveying import BOUTON, ROOT, records, survey, write_jobs

LAST_HEAP = 10**5


def published_periods() -> dict[str, tuple[int, int]]:
    """The period and preperiod of each game 0.xyz that has them, by its job."""
    entries = json.loads((ROOT / "tests/data/published/one-heap.json").read_text())
    return {
        f"period {entry['ruleset']:0<11} --to 10^5":
            (entry["data"]["period"], entry["data"]["preperiod"])
        for entry in entries
        if entry["ruleset"].startswith("octal:0.") and "period" in entry["data"]
    }


def run_and_compare(folder: Path) -> None:
    subprocess.run([BOUTON, *survey(folder)], check=True)
    results = {record["job"]: record["result"] for record in records(folder)}
    verdicts: Counter[str] = Counter()
    for job, (period, preperiod) in published_periods().items():
        result = results[job]
        # A proof needs the values up to twice the end of the first period, and three more.
        if 2 * (preperiod + period) + 3 <= LAST_HEAP:
            assert result["status"] == "proved", job
            assert (result["period"], result["preperiod"]) == (period, preperiod), job
        else:
            assert result["status"] != "proved", job
        verdicts[result["status"]] += 1
    assert verdicts["proved"] > 0
    print("published:", verdicts, "all:", Counter(each["status"] for each in results.values()))


def test_games_with_published_periods(tmp_path: Path) -> None:
    write_jobs(tmp_path, list(published_periods()))
    run_and_compare(tmp_path)


def test_slow_every_game(tmp_path: Path) -> None:
    write_jobs(tmp_path, (ROOT / "examples/octal.jobs").read_text().splitlines())
    run_and_compare(tmp_path)
    assert len(records(tmp_path)) == 512
