"""The whole command, from start to exit: how long it takes on real files, and how it grows with its input.

    python bench/python/whole_process.py FEWEST DATA

FEWEST is a release build of the command. Times are the least of a few runs. It needs a Unix.
"""

import json
import os
import pathlib
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

REAL = {
    "a small maze": "grid {examples}/maze.txt --no-left-turns",
    "a 1024 x 1024 map, field to `.npy`": "grid {data}/maps/Berlin_0_1024.map --from 500,500 --distances --out f.npy",
    "the same, field as JSON": "grid {data}/maps/Berlin_0_1024.map --from 500,500 --distances --json",
    "11,960 pairs in a maze": "grid {data}/maps/maze512-1-0.map --pairs {data}/maps/maze512-1-0.map.scen",
    "a 4001 x 4001 picture of a maze": "grid {data}/images/perfect4k.png --json",
    "all pairs of 4,039 vertices": "graph {data}/graphs/facebook_combined.txt --layers --each",
    "a ladder in 172,000 words": "words cold warm --list {data}/words/enable1.txt",
}


class Run(NamedTuple):
    seconds: float
    megabytes: float
    stats: dict[str, float]


def run(fewest: str, flags: str, rounds: int) -> Run:
    def once() -> Run:
        start = time.perf_counter()
        command = [fewest, *flags.split(), "--quiet", "--stats"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
            said = process.stderr.read() if process.stderr else b""
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{flags}: {said.decode()}")
        return Run(time.perf_counter() - start, usage.ru_maxrss / 1000, json.loads(said.splitlines()[-1]))

    return min((once() for _ in range(rounds)), key=lambda done: done.seconds)


def grid(size: int) -> Iterator[str]:
    side = int(size**0.5)
    return ("." + "".join(random.choices("#.", (1, 9), k=side)) + "\n" for _ in range(side))


def graph(size: int) -> Iterator[str]:
    return (f"v{index % (size // 8)} v{random.randrange(size // 8)}\n" for index in range(size))


def words(size: int) -> Iterator[str]:
    letters = "abcdefghijklmnopqrstuvwxyz"[: round((5 * size) ** (1 / 6))]
    return ("".join(random.choices(letters, k=6)) + "\n" for _ in range(size))


def routes(size: int) -> Iterator[str]:
    return (
        " ".join(str(stop) for stop in [line, *random.sample(range(size // 5), 19)]) + "\n"
        for line in range(size // 20)
    )


GROWING: list[tuple[str, int, Callable[[int], Iterator[str]] | None, str]] = [
    ("grid: cells", 10**7, grid, "grid input --from 0,0 --layers"),
    ("graph: named edges", 10**6, graph, "graph input --from v0 --layers"),
    ("words", 10**5, words, "words aaaaaa --list input --layers"),
    ("rides: calls", 4 * 10**5, routes, "rides input --from 0 --layers"),
    ("puzzle: states", 10**7, None, "puzzle multiply --by 2,3,5,7 --mod {prime} --from 1 --layers"),
]


def main(fewest: str, data: pathlib.Path) -> None:
    examples = pathlib.Path(__file__).resolve().parents[2] / "examples"
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        print("| job | whole process, ms | reading | searching |\n|---|---|---|---|")
        for job, flags in REAL.items():
            seconds, _, stats = run(fewest, flags.format(data=data, examples=examples), 10)
            times = (seconds, stats["read_seconds"], stats["search_seconds"])
            print(f"| {job} | {' | '.join(f'{1000 * part:,.1f}' for part in times)} |")
        print("\n| world | from | time at ten times that | memory |\n|---|---|---|---|")
        random.seed(1)
        for world, size, write, flags in GROWING:
            runs = []
            for scaled in size, 10 * size:
                with open("input", "w") as file:
                    file.writelines(write(scaled) if write else [])
                runs.append(run(fewest, flags.format(prime=next(filter(is_prime, range(scaled, 2 * scaled)))), 3))
            small, large = runs
            time_grew, memory_grew = large.seconds / small.seconds, large.megabytes / small.megabytes
            print(f"| {world} | {size:,} | {time_grew:.1f}x | {memory_grew:.1f}x |")


def is_prime(number: int) -> bool:
    return all(number % divisor for divisor in range(2, int(number**0.5) + 1))


if __name__ == "__main__":
    main(os.path.abspath(sys.argv[1]), pathlib.Path(sys.argv[2]).resolve()) if len(sys.argv) == 3 else sys.exit(__doc__)
