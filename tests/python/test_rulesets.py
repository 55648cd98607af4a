"""Rulesets from Python, threads and interruption."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pytest

import bouton


def pins(n: int) -> Iterator[list[int]]:
    for taken in 1, 2:
        for left in range(n - taken + 1):
            yield [left, n - taken - left]


def queen(x: int, y: int) -> Iterator[list[tuple[int, int]]]:
    for step in range(1, max(x, y) + 1):
        for to in (x - step, y), (x, y - step), (x - step, y - step):
            if min(to) >= 0:
                yield [to]


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("form", ["{}", "pass {}", "{} + nim 2"])
def test_functions_agree_with_built_in_rulesets(form: str, misere: bool) -> None:
    bouton.define(pins)
    bouton.define(queen, interchangeable=True)
    for own, built_in in ("pins 0..12", "kayles 0..12"), ("queen 2x0..6", "wythoff 2x0..6"):
        expected = bouton.table(form.format(built_in), misere=misere)
        assert (bouton.table(form.format(own), misere=misere) == expected).all()


def test_any_number_of_heaps_and_moves_that_leave_nothing() -> None:
    bouton.define(lambda *heaps: [heaps[1:]] if heaps else [], name="drop")
    assert bouton.solve("drop 4 4 4").winning_moves[0].to == "drop 4 4"
    bouton.define(lambda x, y: [[]] if x == y else [], name="snap")
    answer = bouton.solve("snap 2 2")
    assert answer.grundy == 1
    assert bouton.solve(answer.winning_moves[0].to).grundy == 0


def test_defining_a_name_again_drops_its_answers() -> None:
    assert bouton.solve("mine 5", rule="mine: n -> n-1").grundy == 1
    bouton.define(lambda n: range(n), name="mine")
    assert bouton.solve("mine 5").grundy == 5
    assert bouton.solve("mine 5", rule="mine: n -> n-1").grundy == 1


def test_a_file_of_rules_is_read_once(tmp_path: Path) -> None:
    path = tmp_path / "games.rules"
    path.write_text("filed: n -> n-1 | n-2\n")
    assert bouton.table("filed 0..3", rules=path).tolist() == [0, 1, 2, 0]
    path.unlink()
    bouton.forget()
    assert bouton.solve("filed 5").grundy == 2


def test_an_exception_in_a_function_reaches_the_caller() -> None:
    broken = [True]

    @bouton.define
    def fragile(n: int) -> range:
        if n == 3 and broken:
            raise ZeroDivisionError("at three")
        return range(n)

    with pytest.raises(ZeroDivisionError, match="at three"):
        bouton.solve("fragile 9")
    broken.clear()
    assert bouton.solve("fragile 9").grundy == 9


@pytest.mark.parametrize("option, error", [
    (0.0, TypeError), ([True], TypeError), ("0", TypeError), (-1, bouton.InputError),
    (2**64, bouton.InputError), ([(0, 0)], bouton.InputError), (1, bouton.InputError),
])
def test_bad_options_are_refused(option: Any, error: type[Exception]) -> None:
    bouton.define(lambda n: [option] if n else [], name="bad")
    with pytest.raises(error):
        bouton.solve("bad 1")


def test_bad_definitions_are_refused_and_leave_nothing() -> None:
    for name in None, "nim", "table":
        with pytest.raises(bouton.InputError):
            bouton.define(lambda n: [], name=name)
    with pytest.raises(bouton.InputError):
        bouton.define("taken: n -> n-1\nnim: n -> n-2")
    with pytest.raises(bouton.InputError, match="no ruleset"):
        bouton.solve("taken 1")


def test_a_function_may_ask_questions_itself() -> None:
    bouton.define(lambda n: range(int(bouton.solve("kayles", n).grundy or 0)), name="asks")
    assert bouton.solve("asks 3").grundy == 3


def test_threads_share_definitions() -> None:
    bouton.define(pins)
    with ThreadPoolExecutor(4) as pool:
        values = list(pool.map(lambda n: bouton.solve("pins", n).grundy, range(60)))
    assert values == bouton.table("kayles 0..59").tolist()


def test_a_slow_function_obeys_the_time_limit() -> None:
    @bouton.define
    def slow(n: int) -> Iterator[int]:
        time.sleep(0.01)
        yield from range(n)[-1:]

    with pytest.raises(bouton.LimitError, match="time limit"):
        bouton.solve("slow 100000", time_limit=0.05)


def test_a_long_call_releases_the_gil_and_obeys_ctrl_c() -> None:
    # The timer's thread can only send the signal if the call has let go of the GIL.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        bouton.solve("wythoff 100000 100000", method="search", time_limit=60)
    signal.signal(signal.SIGINT, previous)
    assert caught.value.__context__ is None  # and not only once the time limit had ended the call
    assert bouton.solve("wythoff 3 5", method="search").outcome == "P"


def test_python_exits_quietly_while_a_daemon_thread_is_solving() -> None:
    program = """if True:
        import bouton, threading, time
        search = lambda: bouton.solve("wythoff 100000 100000", method="search")
        threading.Thread(target=search, daemon=True).start()
        time.sleep(0.35)"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")
