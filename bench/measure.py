"""The cost of whole processes, and the inputs that several jobs share."""

import random
import re
import shlex
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

BUILD = Path(__file__).resolve().parent.parent / "build"
WYTHOFF3 = "--rule 'w: {x,y,z} -> x-i,y,z | x-i,y-i,z | x-i,y-i,z-i' w"


@dataclass
class Cost:
    seconds: float = 0
    cpu: float = 0
    megabytes: int = 0
    steps: int = 0

    def run(self, command: list[str], repeats: int = 1, output: str = "stdout") -> str:
        """Adds the cost of a whole process, the median of some runs, and returns its output."""
        runs = []
        for _ in range(repeats):
            with open(output, "w") as out:
                start = time.perf_counter()
                # A child of Python would inherit its peak memory, so GNU time stands between.
                done = subprocess.run(["/usr/bin/time", "-f", "%U %S %M", *command], stdout=out,
                                      stderr=subprocess.PIPE, text=True, check=True)
                runs.append((time.perf_counter() - start, done.stderr))
        seconds, errors = sorted(runs)[repeats // 2]
        user, system, kilobytes = errors.split()[-3:]
        self.seconds += seconds
        self.cpu += float(user) + float(system)
        self.megabytes = max(self.megabytes, int(kilobytes) // 1024)
        self.steps += sum(map(int, re.findall(r"(\d+) steps", errors)))
        return Path(output).read_text()


def bouton(line: str, threads: int) -> list[str]:
    return [str(BUILD / "bouton"), *shlex.split(line), "--threads", str(threads), "--stats"]


def game(code: str) -> str:
    return code if code == "grundy" else f"octal:{code}"


def write_nim_lines(path: str, count: int) -> None:
    draw = random.Random(1).randrange
    with open(path, "w") as file:
        file.writelines(f"{draw(1000)} {draw(1000)} {draw(1000)}\n" for _ in range(count))
