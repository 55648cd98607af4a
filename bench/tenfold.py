"""Runs each job at its own size and at ten times that, to show how time and memory grow."""

import os
import re
from dataclasses import dataclass

from measure import WYTHOFF3, Cost, bouton, game, write_nim_lines


@dataclass
class Pair:
    name: str
    line: str  # a command, with {} for its size
    small: object
    large: object
    threads: int = 1


def sequence(code: str, power: int, threads: int) -> Pair:
    line = f"table {game(code)} 0..{{}} --format npy"
    return Pair(f"{code} to 2^{power}", line, 2**power, 10 * 2**power, threads)


def pairs() -> list[Pair]:
    games = ["0.6", "0.014", "0.161", "grundy"]
    triples = WYTHOFF3.replace("{x,y,z}", "{{x,y,z}}")
    return [
        *(sequence(code, 20, 1) for code in games),
        *(sequence(code, 22, 2) for code in games),
        # The proof of 0.454 takes twenty times as many heaps.
        Pair("period of 0.354; of 0.454", "period octal:{} --to 3e8", "0.354", "0.454"),
        sequence("0.007", 18, 1),
        Pair("circular:2, first side 30", "count circular:2 0..{} 5x0..29", 29, 299, 2),
        Pair("exact:2, first side 50", "count exact:2 0..{} 4x0..49", 49, 499, 2),
        Pair("three-heap Wythoff to 1000; 2155",
             f"count {triples} 3x0..{{}} --unordered --sum a+b+c", 1000, 2155, 2),
        Pair("wythoff to 1999; 6324", "table wythoff 2x0..{} --format npy", 1999, 6324, 2),
        Pair("wythoff to 7999; 25297", "table wythoff 2x0..{} --format npy", 7999, 25297, 2),
        # The larger board has eleven times as many positions.
        Pair("chomp 12x12; 12x16", "chomp {}", "12x12", "12x16"),
        Pair("cram 5x7; 5x8", "cram {}", "5x7", "5x8"),
        Pair("a million Nim lines", "solve --batch {} --brief --json", "small", "large"),
    ]


def measure_growth(pattern: str) -> None:
    print("| Job | Seconds | Tenfold | Factor | Factor in steps | Peak MB | Tenfold |")
    print("|---|--:|--:|--:|--:|--:|--:|", flush=True)
    for pair in pairs():
        if not re.search(pattern, pair.name):
            continue
        if "--batch" in pair.line:
            write_nim_lines("small", 10**6)
            write_nim_lines("large", 10**7)
        small, large = Cost(), Cost()
        small.run(bouton(pair.line.format(pair.small), pair.threads), 3, os.devnull)
        large.run(bouton(pair.line.format(pair.large), pair.threads), 1, os.devnull)
        print(f"| {pair.name} | {small.seconds:.3g} | {large.seconds:.3g} "
              f"| {large.seconds / small.seconds:.3g} | {large.steps / small.steps:.3g} "
              f"| {small.megabytes} | {large.megabytes} |", flush=True)
