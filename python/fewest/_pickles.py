"""Pickles with a format version.

A pickle names `restore` and this module, so neither may move. A later format gets the next number, and `restore`
goes on reading the earlier ones.
"""

import importlib
from typing import Any

FORMAT = 1


class Stored:
    """Pickles as its public name and a dict of plain values."""

    __slots__ = ()

    def _stored(self) -> dict[str, Any]:
        raise NotImplementedError

    @classmethod
    def _restored(cls, stored: dict[str, Any]) -> Any:
        return cls(**stored)

    def __reduce__(self) -> tuple[Any, ...]:
        ours = (kind.__name__ for kind in type(self).__mro__ if kind.__module__.partition(".")[0] == "fewest")
        return restore, (FORMAT, next(name for name in ours if not name.startswith("_")), self._stored())


def restore(version: int, kind: str, stored: dict[str, Any]) -> Any:
    if version != FORMAT:
        raise ValueError(f"this {kind} is in pickle format {version}, and this fewest reads {FORMAT}; upgrade fewest")
    return getattr(importlib.import_module("fewest"), kind)._restored(stored)
