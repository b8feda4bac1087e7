import subprocess
import sys

import pytest

PROGRAM = """
import resource
import fewest

puzzle = fewest.Puzzle.slide(4, 4)
puzzle.layers(within=2)
reserved = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (reserved + 100_000_000, resource.RLIM_INFINITY))
for options in {}, {"max_memory": 10**10, "threads": 16}:
    try:
        puzzle.layers(**options)
    except fewest.LimitError as error:
        print(repr(error))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_limit_past_the_address_space_is_lowered_and_its_cause_named():
    ran = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=True)
    assert ran.stdout.count("ulimit -v") == 2, ran.stdout
