"""Surveys on real MPI ranks, which talk over shared memory and the loopback interface."""

from __future__ import annotations

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest
from surveying import (BOUTON, ENDLESS, PATIENCE, QUICK, STALLING, expect_each_job_once, records,
                       survey, wait_for_lines, write_jobs)

PROGRAM = BOUTON.with_name("bouton-mpi")
ON_THIS_MACHINE = ["--oversubscribe", "--mca", "pml", "ob1", "--mca", "btl", "self,vader",
                   "--mca", "oob_tcp_if_include", "lo"]

pytestmark = pytest.mark.skipif(not PROGRAM.exists(), reason="needs -DBOUTON_MPI=ON")


def ordinary_user() -> dict[str, Any]:
    """Open MPI declines to run as root."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid}


@pytest.fixture
def folder() -> Iterator[Path]:
    """A folder, with the program in it, that the ordinary user can reach."""
    with tempfile.TemporaryDirectory() as name:
        shutil.copy(PROGRAM, name)
        if user := ordinary_user():
            shutil.chown(name, **user)
        yield Path(name)


@contextmanager
def mpirun(folder: Path, ranks: int, *flags: str) -> Iterator[subprocess.Popen[str]]:
    command = ["mpirun", "-n", str(ranks), *ON_THIS_MACHINE, str(folder / PROGRAM.name)]
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "TMPDIR": str(folder)}
    with subprocess.Popen(command + survey(folder, *flags), cwd=folder, env=environment, text=True,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, **ordinary_user()) as process:
        try:
            yield process
        finally:
            process.terminate()


def finish(folder: Path, ranks: int, *flags: str) -> tuple[int, str]:
    with mpirun(folder, ranks, *flags) as process:
        output = process.communicate(timeout=PATIENCE)[0]
        return process.returncode, output


def process_of_rank(launcher: int, rank: int) -> int:
    """mpirun starts its ranks in order."""
    children = subprocess.check_output(["pgrep", "-P", str(launcher)], text=True)
    return sorted(map(int, children.split()))[rank]


@pytest.mark.parametrize("ranks, jobs", [(1, QUICK), (3, QUICK), (4, QUICK[:1])])
def test_ranks_answer_every_job(folder: Path, ranks: int, jobs: list[str]) -> None:
    write_jobs(folder, jobs)
    status, output = finish(folder, ranks)
    assert status == 0 and f"{len(jobs)} answered" in output
    expect_each_job_once(folder, jobs)


def test_a_long_job_holds_up_no_other(folder: Path) -> None:
    write_jobs(folder, [ENDLESS] + QUICK)
    with mpirun(folder, 3) as process:
        wait_for_lines(folder, len(QUICK), process)
    assert [record["job"] for record in records(folder)] == QUICK


@pytest.mark.parametrize("victim", [0, 2])
def test_a_killed_rank_costs_only_the_running_jobs(folder: Path, victim: int) -> None:
    write_jobs(folder, STALLING)
    with mpirun(folder, 3) as process:
        wait_for_lines(folder, 20, process)
        os.kill(process_of_rank(process.pid, victim), signal.SIGKILL)
        process.communicate(timeout=PATIENCE)
        assert process.returncode != 0
    with open(folder / "results", "a") as results:
        results.write('{"version":1,"index":22,"jo')

    status, output = finish(folder, 4, "--time-limit", "0.3")
    assert status == 0 and "20 done earlier, 22 now" in output
    expect_each_job_once(folder, STALLING)


def test_a_missing_file_ends_every_rank(folder: Path) -> None:
    status, output = finish(folder, 3)
    assert status == 4 and output.count("cannot read") == 1
