"""Surveys on one machine that are killed, interrupted or run out of disk."""

from __future__ import annotations

import resource
import signal
import subprocess
from pathlib import Path

import pytest
from surveying import (BOUTON, PATIENCE, QUICK, STALLING, expect_each_job_once, records, survey,
                       wait_for_lines, write_jobs)


def start(folder: Path) -> subprocess.Popen[str]:
    return subprocess.Popen([BOUTON, *survey(folder, "--threads", "2")], text=True)


def finish(folder: Path, *flags: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([BOUTON, *survey(folder, *flags)], capture_output=True, text=True,
                          timeout=PATIENCE)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_stopped_jobs_leave_no_line_and_run_again(tmp_path: Path, how: int) -> None:
    write_jobs(tmp_path, STALLING)
    process = start(tmp_path)
    try:
        wait_for_lines(tmp_path, 20, process)
        rival = finish(tmp_path)
        assert rival.returncode == 4 and "another survey" in rival.stderr
        process.send_signal(how)
        assert process.wait(PATIENCE) == (130 if how == signal.SIGINT else -how)
    finally:
        process.kill()
    assert len(records(tmp_path)) == 20
    before = (tmp_path / "results").read_bytes()

    assert "20 done earlier, 22 now" in finish(tmp_path, "--time-limit", "0.3").stdout
    assert (tmp_path / "results").read_bytes().startswith(before)
    expect_each_job_once(tmp_path, STALLING)


def test_kills_in_full_flow_lose_and_double_nothing(tmp_path: Path) -> None:
    write_jobs(tmp_path, ["{0..59} {0..49} --brief"])
    for lines in range(100, 2000, 300):
        process = start(tmp_path)
        try:
            wait_for_lines(tmp_path, lines, process)
        finally:
            process.kill()
            process.wait()
    assert finish(tmp_path).returncode == 0
    expect_each_job_once(tmp_path, [f"{a} {b} --brief" for a in range(60) for b in range(50)])


def test_a_full_disk_tears_a_line_that_the_next_run_mends(tmp_path: Path) -> None:
    write_jobs(tmp_path, QUICK)
    full = subprocess.run(
        [BOUTON, *survey(tmp_path)], capture_output=True, text=True, timeout=PATIENCE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert full.returncode == 4 and "cannot write" in full.stderr
    assert "torn" in finish(tmp_path).stderr
    expect_each_job_once(tmp_path, QUICK)


def test_a_job_never_reaches_a_shell(tmp_path: Path) -> None:
    mark = tmp_path / "mark"
    write_jobs(tmp_path, [f"1 2; touch {mark}", f"1 $(touch {mark})", f"1 2 > {mark}"])
    assert finish(tmp_path).returncode == 0
    assert [record["exit"] for record in records(tmp_path)] == [2, 2, 2]
    assert not mark.exists()
