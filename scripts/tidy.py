#!/usr/bin/env python3
"""Runs clang-tidy on the sources of a build folder, skipping those it has passed before.

A source counts as unchanged while its text, the project headers that it reaches, the checks and
the version of clang-tidy are the same.
"""

import functools
import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "bouton-tidy"
TIDY = "clang-tidy-19"


@functools.cache
def included(path: Path) -> list[Path]:
    names = re.findall(r'^#include "([^"]+)"', path.read_text(), re.MULTILINE)
    folders = [path.parent, ROOT / "include", ROOT / "src", ROOT / "tests"]
    return [folder / name for name in names for folder in folders if (folder / name).is_file()]


def fingerprint(source: Path, setup: bytes) -> str:
    reached = [source]
    for path in reached:
        reached.extend(header for header in included(path) if header not in reached)
    return hashlib.sha256(b"\0".join([setup] + [path.read_bytes() for path in reached])).hexdigest()


def passes(source: Path, build: str, setup: bytes) -> bool:
    stamp = CACHE / fingerprint(source, setup)
    if stamp.exists():
        return True
    # The compile commands are written for g++, whose warning flags clang may not know. Skipping
    # the templates that nothing instantiates saves a third of the time.
    command = [TIDY, "-p", build, "--quiet", "--extra-arg=-w",
               "--extra-arg=-fdelayed-template-parsing", str(source)]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main(build: str) -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    setup = subprocess.check_output([TIDY, "--version"]) + (ROOT / ".clang-tidy").read_bytes()
    entries = json.loads((Path(build) / "compile_commands.json").read_text())
    files = {Path(entry["file"]) for entry in entries}
    sources = sorted(path for path in files if Path(build).resolve() not in path.parents)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failed = list(pool.map(lambda source: passes(source, build, setup), sources)).count(False)
    print(f"clang-tidy: {len(sources) - failed} of {len(sources)} sources pass")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
