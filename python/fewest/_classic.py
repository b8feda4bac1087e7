"""The classic problems."""

import json
from typing import Any

from . import _native


def solve(problem: str, /, *, max_memory: int | None = None, **arguments: Any) -> Any:
    """The answer to a classic problem, in its own conventions. `fewest solve --list` shows them all.

    >>> solve("open-the-lock", deadends=[], target="0202")
    4
    """
    return json.loads(_native.solve(problem, arguments, {"max_memory": max_memory}))
