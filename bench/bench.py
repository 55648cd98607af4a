"""Runs the product beside plain baselines, checks that their answers agree, and prints ratios."""

import argparse
import array
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from measure import BUILD, WYTHOFF3, Cost, bouton, game, write_nim_lines
from tenfold import measure_growth

HERE = Path(__file__).resolve().parent
# The heap that the classical theorem needs, for each of the five long periods.
CLASSICAL = {"0.16": 509622, "0.56": 653570, "0.127": 93167, "0.376": 4536507, "0.354": 20126195}


@dataclass
class Race:
    ours: Cost = field(default_factory=Cost)
    theirs: Cost = field(default_factory=Cost)

    def bouton(self, line: str, threads: int = 1) -> str:
        return self.ours.run(bouton(line, threads), repeats=3)

    def baseline(self, program: str, *words: object) -> str:
        return self.theirs.run([str(BUILD / "bench" / program), *map(str, words)])

    def sequence_baseline(self, code: str, last: int) -> "array.array[int]":
        self.baseline("sequence_baseline", code, last, "values")
        return array.array("H", Path("values").read_bytes())

    def table(self, family: str, threads: int) -> "array.array[int]":
        self.bouton(f"table {family} --format npy -o table.npy", threads)
        data = Path("table.npy").read_bytes()
        start = 10 + int.from_bytes(data[8:10], "little")
        return array.array("B" if b"u1" in data[:start] else "H", data[start:])


def sequence(race: Race, code: str, power: int, threads: int) -> bool:
    ours = race.table(f"{game(code)} 0..{2**power}", threads)
    return ours == race.sequence_baseline(code, 2**power)


def periods(race: Race) -> bool:
    agree = True
    for code, last in CLASSICAL.items():
        proof = json.loads(race.bouton(f"period octal:{code} --json"))
        start, period = int(proof["preperiod"]), int(proof["period"])
        values = race.sequence_baseline(code, last)
        agree &= proof["status"] == "proved" and values[start:-period] == values[start + period:]
    return agree


def count(race: Race, line: str, key: str, job: str, side: int) -> bool:
    ours = json.loads(race.bouton(f"count {line} --json", threads=2))[key]
    return int(ours) == int(race.baseline("table_baseline", job, side))


def wythoff(race: Race, job: str, side: int) -> bool:
    ours = race.table(f"wythoff 2x0..{side - 1}", threads=2)
    return sum(ours) == int(race.baseline("table_baseline", job, side))


def search(race: Race, position: str, value: str, peer: str | None) -> bool:
    if peer:
        race.theirs.run(shlex.split(peer))
    return bool(json.loads(race.bouton(f"solve {position} --json"))["grundy"] == value)


def batch(race: Race) -> bool:
    write_nim_lines("positions", 10**6)
    ours = race.bouton("solve --batch positions --brief --json", threads=2).splitlines()
    # -E keeps settings such as PYTHONUNBUFFERED from slowing the baseline.
    theirs = race.theirs.run([sys.executable, "-E", str(HERE / "nim_baseline.py"), "positions"])
    pairs = zip(ours[::97], theirs.splitlines()[::97], strict=True)
    return all(json.loads(plain).items() <= json.loads(full).items() for full, plain in pairs)


def start_up(race: Race) -> bool:
    def fastest(*command: str) -> float:
        times = []
        for _ in range(200):
            start = time.perf_counter()
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
            times.append(time.perf_counter() - start)
        return min(times)

    agree = "nim 1 3 2" in race.bouton("1 3 5")
    race.ours.seconds = fastest(str(BUILD / "bouton"), "1", "3", "5")
    race.theirs.seconds = fastest(str(BUILD / "bench" / "empty"))
    return agree


Job = tuple[str, float, Callable[[Race], bool]]  # a name, the ratio aimed at, and the race


def sequence_job(code: str, power: int, threads: int, target: float) -> Job:
    name = f"{code} to 2^{power}" + (", two threads" if threads == 2 else "")
    return name, target, lambda race: sequence(race, code, power, threads)


def jobs(peers: dict[str, str]) -> list[Job]:
    games = ["0.6", "0.014", "0.161", "grundy"]
    triples = f"{WYTHOFF3} 3x0..1000 --unordered --sum a+b+c"
    return [
        *(sequence_job(code, 20, 1, 10 if code == "grundy" else 8) for code in games),
        *(sequence_job(code, 22, 2, 13) for code in games),
        ("five long periods", 30, periods),
        sequence_job("0.007", 18, 1, 2.5),
        ("circular:2 6x0..29", 25,
         lambda r: count(r, "circular:2 6x0..29", "count", "circular", 30)),
        ("exact:2 5x0..49", 100, lambda r: count(r, "exact:2 5x0..49", "count", "exact", 50)),
        ("three-heap Wythoff rule", 50, lambda r: count(r, triples, "sum", "wythoff3", 1001)),
        ("wythoff 2x0..1999", 150, lambda r: wythoff(r, "scan", 2000)),
        ("wythoff 2x0..7999", 4, lambda r: wythoff(r, "lines", 8000)),
        ("chomp 12x12", 10, lambda r: search(r, "chomp 12x12", "41", peers.get("chomp"))),
        ("cram 5x7", 2, lambda r: search(r, "cram 5x7", "1", peers.get("cram"))),
        ("a million Nim lines", 8, batch),
        ("start to exit", 0.1, start_up),
    ]


def report(name: str, target: float, race: Race, agree: bool) -> str:
    ours, theirs = race.ours, race.theirs
    ratio = theirs.seconds / ours.seconds
    versus = f"{theirs.seconds:.3g} | {ratio:.3g}" if ratio else " | "
    return (f"| {name} | {ours.seconds:.3g} | {versus} | {target:g} | {ours.cpu:.2f} "
            f"| {ours.steps:.3g} | {ours.megabytes} |" + ("" if agree else " ANSWERS DIFFER"))


def race_all(pattern: str, peers: dict[str, str]) -> bool:
    print("| Job | bouton, s | Baseline, s | Ratio | Target | CPU, s | Steps | Peak MB |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|", flush=True)
    all_agree = True
    for name, target, run in jobs(peers):
        if not re.search(pattern, name):
            continue
        race = Race()
        agree = run(race)
        all_agree &= agree
        print(report(name, target, race, agree), flush=True)
        for start, command in peers.items():
            if name.startswith(start) and start not in ("chomp", "cram"):
                race.theirs = Cost()
                race.theirs.run(shlex.split(command))
                print(report(f"{name}, against the peer", 1, race, True), flush=True)
    return all_agree


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="run the jobs that match this pattern")
    parser.add_argument("--peer", action="append", default=[], metavar="JOB=COMMAND",
                        help="also time a public solver on the jobs whose names start with JOB; "
                        "for chomp and cram it is the baseline. Give its binary's full path")
    parser.add_argument("--tenfold", action="store_true",
                        help="instead, run bouton alone on each job at ten times its size")
    arguments = parser.parse_args()
    peers = dict(peer.split("=", 1) for peer in arguments.peer)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        if arguments.tenfold:
            measure_growth(arguments.only)
            return 0
        return 0 if race_all(arguments.only, peers) else 1


if __name__ == "__main__":
    sys.exit(main())
