"""Verdicts and winning moves for a file of Nim positions, as a plain script would give them."""

import json
import sys


def main(path: str) -> None:
    with open(path) as lines:
        for line in lines:
            heaps = [int(word) for word in line.split()]
            total = 0
            for heap in heaps:
                total ^= heap
            moves = [
                {"to": "nim " + " ".join(map(str, heaps[:i] + [heap ^ total] + heaps[i + 1:]))}
                for i, heap in enumerate(heaps)
                if heap ^ total < heap
            ]
            print(json.dumps({
                "position": "nim " + " ".join(map(str, heaps)),
                "outcome": "N" if total else "P",
                "grundy": str(total),
                "winning_moves": moves,
            }))


if __name__ == "__main__":
    main(sys.argv[1])
