"""Networks of named vertices."""

from __future__ import annotations

import functools
import os
import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import as_costs, whole_numbers
from ._errors import LimitError, short, warn_of
from ._pickles import Stored
from ._world import ArrayWorld, Options, PathWorld, listed

MAX_VERTICES = 2**32 - 2
# Comparing names is slow, so a huge graph offers the likes of a wrong one from a part of itself.
_NAMES_COMPARED = 200_000


class Graph(Stored, PathWorld[Any], ArrayWorld[Any]):
    """A graph. Make one with `read`, `from_edges`, `from_scipy` or `from_networkx`.

    A place is a vertex's name, and many may be a boolean mask. Arrays of distances are in the order of `vertices`.
    Loops are dropped, and of parallel edges the cheapest is kept.

    >>> Graph.from_edges([("Ada", "Bo"), ("Bo", "Cy")]).path("Ada", "Cy").places
    ['Ada', 'Bo', 'Cy']
    """

    _engine: _native.Graph
    _vertices: Sequence[Any]
    _aliases: dict[str, int]
    _batch = 512

    def __init__(self) -> None:
        raise TypeError("make a Graph with Graph.read, from_edges, from_scipy or from_networkx")

    @classmethod
    def _of(cls, engine: _native.Graph, vertices: Sequence[Any]) -> Graph:
        graph = cls.__new__(cls)
        graph._engine, graph._vertices = engine, vertices if isinstance(vertices, range) else tuple(vertices)
        graph._aliases = {}
        return graph

    @classmethod
    def _build(cls, vertices: Sequence[Any], ends: Iterable[Any], weights: ArrayLike | None, directed: bool) -> Graph:
        if len(vertices) > MAX_VERTICES:
            raise LimitError(f"the number of vertices is past the limit of {MAX_VERTICES}")
        tails, heads = (np.require(end, np.uint32, "A") for end in ends)
        if np.ma.is_masked(weights):
            raise ValueError("weights has masked entries; fill them in, or leave their edges out")
        costs = None if weights is None else as_costs(weights, "weights")
        if costs is not None and costs.shape != tails.shape:
            raise ValueError(f"there are {len(tails)} edges, and weights has shape {costs.shape}")
        return cls._of(_native.Graph(len(vertices), (tails, heads), costs, bool(directed)), vertices)

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        *,
        format: str | None = None,
        directed: bool | None = None,
        columns: tuple[str | int, str | int] | None = None,
        header: bool | None = None,
        weighted: bool = False,
        weight_column: str | int | None = None,
        separator: str | None = None,
        encoding: str | None = None,
    ) -> Graph:
        """Reads an edge list or CSV, an adjacency list or matrix, or a file of any other graph format.

        Names are strings, as the file spells them. Columns go by header name or by number from 1. A guess that could
        change an answer is a `ReadingNote` warning.
        """
        for name, value in ("directed", directed), ("header", header), ("weighted", weighted):
            if not isinstance(value, bool | None):
                cure = "; a column of weights goes in weight_column=" if name == "weighted" else ""
                raise TypeError(f"{name} is True or False, not {short(value)}{cure}")
        flags = {
            "directed": directed is True,
            "undirected": directed is False,
            "columns": columns.split(",") if isinstance(columns, str) else columns and [str(end) for end in columns],
            "header": header is True,
            "no_header": header is False,
            "separator": separator,
            "weighted": bool(weighted),
            "weight_column": None if weight_column is None else str(weight_column),
        }
        engine, names, aliases, notes = _native.Graph.read(path, format, encoding, flags)
        warn_of(notes)
        graph = cls._of(engine, names)
        graph._aliases = dict(aliases)
        return graph

    @classmethod
    def from_edges(
        cls,
        edges: Iterable[Sequence[Hashable]] | NDArray[Any],
        *,
        directed: bool = False,
        weights: ArrayLike | None = None,
        vertices: int | Iterable[Hashable] | None = None,
    ) -> Graph:
        """The graph of some (from, to) pairs, or of an (m, 2) array, with a whole-number weight for each if given.

        `vertices` fixes their order and may add some with no edge; a number n stands for 0 to n - 1. By default whole
        numbers are in ascending order, and other names in order of first appearance.
        """
        is_whole = isinstance(edges, np.ndarray) and edges.dtype.kind in "iu" and edges.shape[1:] == (2,)
        if is_whole and not np.ma.is_masked(edges):
            pairs: Any = np.asarray(edges)
        else:
            # A masked end becomes None.
            pairs = [_pair(edge) for edge in (edges.tolist() if isinstance(edges, np.ndarray) else edges)]
            _refuse_missing_ends(pairs)
        if isinstance(vertices, int | np.integer):
            names, ends = _counted(pairs, int(vertices))
        elif vertices is None and isinstance(pairs, np.ndarray):
            unique, inverse = np.unique(pairs, return_inverse=True)
            names, ends = unique.tolist(), inverse.reshape(-1, 2).T
        else:
            names, ends = _named(pairs, vertices)
        return cls._build(names, ends, weights, directed)

    @classmethod
    def from_scipy(cls, matrix: Any, *, directed: bool = True, weighted: bool = False) -> Graph:
        """The graph of a square SciPy sparse matrix, whose vertices are 0 to n - 1.

        As in `scipy.sparse.csgraph`, every stored entry is an edge, also a stored zero. Each costs 1 unless `weighted`,
        and then entries that are stored twice add up.
        """
        if not hasattr(matrix, "tocoo"):
            raise TypeError("from_scipy takes a sparse matrix; wrap a dense one in scipy.sparse.csr_array")
        if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
            raise ValueError(f"a graph's matrix is square, not {matrix.shape}")
        if weighted:
            matrix = matrix.tocsr(copy=True)
            matrix.sum_duplicates()
        entries = matrix.tocoo(copy=False)
        weights = entries.data if weighted else None
        return cls._build(range(matrix.shape[0]), (entries.row, entries.col), weights, directed)

    @classmethod
    def from_networkx(cls, graph: Any, *, weight: str | None = None) -> Graph:
        """The graph of a NetworkX graph of any kind. `weight` names an attribute of edges, which is 1 where absent."""
        if weight is not None and graph.size() and not any(weight in data for *_, data in graph.edges(data=True)):
            others = sorted({str(name) for *_, data in graph.edges(data=True) for name in data})
            # NetworkX's default is passed on for graphs with and without weights. Any other name may be misspelt.
            if weight != "weight":
                raise ValueError(f"weight names an attribute of the edges, and none has {short(weight)}")
            warn_of([f"no edge has a 'weight', so each costs 1; they have {short(others)}"] if others else [])
        weights = None if weight is None else [cost for *_, cost in graph.edges(data=weight, default=1)]
        return cls.from_edges(graph.edges(), directed=graph.is_directed(), weights=weights, vertices=graph.nodes)

    @property
    def vertices(self) -> Sequence[Any]:
        """The names, in the order of every array of distances."""
        return self._vertices

    @property
    def directed(self) -> bool:
        """Whether edges are followed one way only."""
        return self._engine.directed()

    @functools.cached_property
    def _numbers(self) -> dict[Any, int]:
        return {name: number for number, name in enumerate(self._vertices)}

    def index(self, vertex: Hashable) -> int:
        """Where a vertex stands in `vertices`. In a graph from a file, 7 also finds "7", and an id its label."""
        if isinstance(self._vertices, range):
            if isinstance(vertex, int | np.integer) and 0 <= vertex < len(self._vertices):
                return int(vertex)
            raise ValueError(
                f"there is no vertex {short(vertex)}: the graph has {len(self._vertices)}, numbered from 0"
            )
        number = self._numbers.get(vertex)
        if number is None and isinstance(vertex, int | np.integer):
            number = self._numbers.get(str(vertex))
        if number is None and isinstance(vertex, str | int | np.integer):
            composed = unicodedata.normalize("NFC", str(vertex))
            number = self._aliases.get(str(vertex), self._numbers.get(composed, self._aliases.get(composed)))
        if number is None:
            near = _native.Graph.did_you_mean(str(vertex), [str(name) for name in self._vertices[:_NAMES_COMPARED]])
            raise ValueError(
                f"there is no vertex {short(vertex)}; {near or f'the first are {short(self._vertices[:3])}'}"
            )
        return number

    def __repr__(self) -> str:
        kind = "directed" if self.directed else "undirected"
        return f"<fewest.Graph of {len(self._vertices)} vertices and {self._engine.edge_count()} {kind} edges>"

    def _places(self, places: Any, options: Options) -> list[Any]:
        if isinstance(places, np.ndarray) and places.dtype == bool:
            if places.shape != self._field_shape(options):
                raise ValueError(f"a mask must have an entry for each of the {len(self._vertices)} vertices")
            return list(np.flatnonzero(places).tolist())
        is_list = isinstance(places, tuple) and (isinstance(self._vertices, range) or places not in self._numbers)
        return [self.index(vertex) for vertex in (places if is_list else listed(places))]

    def _named(self, places: list[Any]) -> list[Any]:
        return [self._vertices[number] for number in places]

    def _everywhere(self, options: Options) -> Sequence[Any]:
        return range(len(self._vertices))

    def _field_shape(self, options: Options) -> tuple[int, ...]:
        return (len(self._vertices),)

    def _stored(self) -> dict[str, Any]:
        tails, heads, costs = self._engine.edges()
        columns = (tails, heads) if (costs == 1).all() else (tails, heads, costs)
        edges = [column.astype("<u4", copy=False).tobytes() for column in columns]
        aliases = {"aliases": self._aliases} if self._aliases else {}
        return {"vertices": self._vertices, "edges": edges, "directed": self.directed, **aliases}

    @classmethod
    def _format(cls, stored: dict[str, Any]) -> int:
        return 5 if "aliases" in stored else 1

    @classmethod
    def _restored(cls, stored: dict[str, Any]) -> Graph:
        tails, heads, *costs = (np.frombuffer(column, "<u4") for column in stored["edges"])
        graph = cls._build(stored["vertices"], (tails, heads), costs[0] if costs else None, stored["directed"])
        graph._aliases = stored.get("aliases", {})
        return graph


def _pair(edge: Sequence[Hashable]) -> Sequence[Hashable]:
    if isinstance(edge, str) or len(edge) != 2:
        raise ValueError(f"an edge is (from, to), not {short(edge)}; costs go in weights=")
    return edge


def _is_missing(name: Any) -> bool:
    try:
        return name is None or name is np.ma.masked or bool(name != name)
    except TypeError:
        # Pandas's NA is neither equal nor unequal to itself.
        return True


def _refuse_missing_ends(pairs: Sequence[Sequence[Hashable]]) -> None:
    for index, pair in enumerate(pairs):
        if _is_missing(pair[0]) or _is_missing(pair[1]):
            raise ValueError(f"edge {index} has a missing end: {short(pair)}; fill it in, or leave the edge out")


def _counted(pairs: Any, count: int) -> tuple[Sequence[Any], Any]:
    """The vertices from 0 to `count` - 1, and the edges' two ends."""
    ends = whole_numbers(pairs, "edges").reshape(-1, 2)
    if ends.size and not 0 <= ends.min() <= ends.max() < count:
        raise ValueError(f"an edge ends at {ends.min() if ends.min() < 0 else ends.max()}, which is not in vertices")
    return range(count), ends.T


def _named(pairs: Any, vertices: Iterable[Any] | None) -> tuple[Sequence[Any], Any]:
    """The vertices in order, and the edges' two ends as numbers."""
    names = list(dict.fromkeys(name for pair in pairs for name in pair) if vertices is None else vertices)
    if vertices is None and all(isinstance(name, int | np.integer) for name in names):
        names.sort()
    numbers = {name: number for number, name in enumerate(names)}
    if len(numbers) != len(names):
        raise ValueError("vertices holds a name twice")
    try:
        return names, [[numbers[pair[end]] for pair in pairs] for end in (0, 1)]
    except KeyError as unknown:
        raise ValueError(f"an edge ends at {short(unknown.args[0])}, which is not in vertices") from None
