"""Graph files as NetworkX and igraph write them, and Python's own mistakes in edges."""

import json
import pickle
import warnings

import networkx as nx
import numpy as np
import pytest
from fewest import Graph, Grid, Puzzle, ReadingNote, Rides, Words
from scipy import io, sparse
from scipy.sparse import csgraph


def peer_graph(seed, directed):
    random = np.random.default_rng(seed)
    peer = nx.gnm_random_graph(14, 22, seed, directed=directed)
    peer.add_node(14)
    nx.set_edge_attributes(peer, {edge: int(random.integers(1, 9)) for edge in peer.edges}, "weight")
    return nx.relabel_nodes(peer, {number: f"é&{number}" for number in peer})


def as_json(shape):
    return lambda peer, path: path.write_text(json.dumps(shape(peer)))


def by_igraph(format):
    def write(peer, path):
        graph = pytest.importorskip("igraph").Graph.from_networkx(peer, vertex_attr_hashable="name")
        graph.write(str(path), format)

    return write


def as_matrix(peer, path):
    pytest.importorskip("pandas")
    nx.to_pandas_adjacency(peer).to_csv(path)


def assert_same_costs(graph, peer, weight):
    for source, lengths in nx.shortest_path_length(peer, weight=weight):
        costs = graph.distances(source)
        assert [costs[graph.index(goal)] for goal in peer] == [lengths.get(goal, -1) for goal in peer]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    "write",
    [
        nx.write_graphml,
        nx.write_gexf,
        nx.write_gml,
        nx.write_pajek,
        as_json(nx.node_link_data),
        as_json(nx.adjacency_data),
        as_json(nx.cytoscape_data),
        as_matrix,
        *map(by_igraph, ["graphml", "graphmlz", "gml", "pajek", "dot"]),
    ],
)
def test_a_file_that_says_its_direction_needs_no_keyword(write, directed, tmp_path):
    for seed in range(3):
        peer = peer_graph(seed, directed)
        write(peer, tmp_path / "g")
        assert_same_costs(Graph.read(tmp_path / "g", weighted=True), peer, "weight")
        assert_same_costs(Graph.read(tmp_path / "g"), peer, None)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    ("write", "weight"),
    [
        (nx.write_adjlist, None),
        (as_json(nx.to_dict_of_lists), None),
        (as_json(nx.to_dict_of_dicts), "weight"),
        (nx.write_edgelist, "weight"),
        (lambda peer, path: nx.write_edgelist(peer, path, delimiter=","), "weight"),
        (nx.write_weighted_edgelist, "weight"),
    ],
)
def test_lists_are_told_by_their_content(write, weight, directed, tmp_path):
    for seed in range(3):
        peer = peer_graph(seed, directed)
        peer.remove_nodes_from(list(nx.isolates(peer)))
        write(peer, tmp_path / "g")
        assert_same_costs(Graph.read(tmp_path / "g", directed=directed, weighted=bool(weight)), peer, weight)


def test_matrices_that_numpy_and_scipy_save(tmp_path):
    matrix = nx.to_numpy_array(peer_graph(1, False))
    np.savetxt(tmp_path / "g.txt", matrix)
    io.mmwrite(tmp_path / "g.mtx", sparse.coo_matrix(matrix))
    expected = np.nan_to_num(csgraph.dijkstra(matrix), posinf=-1)
    for name in "g.txt", "g.mtx":
        assert np.array_equal(Graph.read(tmp_path / name, weighted=True).table(), expected)


def test_every_reader_takes_an_encoding(tmp_path):
    def saved(text):
        (tmp_path / "file").write_text(text, "cp1252")
        return tmp_path / "file"

    assert Graph.read(saved("é|€\n"), encoding="cp1252", separator="|").cost("é", "€") == 1
    assert Rides.read(saved("é,€\n"), encoding="cp1252").cost("é", "€") == 1
    assert Words.read(saved("thé\nthe\n"), encoding="latin-1").cost("the", "thé") == 1
    assert Puzzle.read(saved('{"solved": "éa", "moves": {"m": [1, 0]}}'), encoding="latin1").solved == ("é", "a")
    assert Grid.read(saved("S§F\n...\n"), walls="§", encoding="cp1252").cost() == 4
    assert Grid.parse("S§F\n...\n", walls="§", encoding="cp1252").cost() == 4
    with pytest.raises(ValueError, match="encoding="):
        Graph.read(saved("é,€\n"))


def test_a_vertex_goes_by_its_label_and_by_its_id(tmp_path):
    (tmp_path / "g").write_text('graph [ node [ id 7 label "a" ] node [ id 8 label "b" ] edge [ source 7 target 8 ] ]')
    graph = Graph.read(tmp_path / "g")
    assert graph.path(7, "b").places == pickle.loads(pickle.dumps(graph)).path("a", "8").places == ["a", "b"]


def test_a_name_is_found_in_either_unicode_spelling():
    assert Graph.from_edges([("Caf\u00e9", "b")]).cost("Cafe\u0301", "b") == 1


@pytest.mark.parametrize(
    "edges",
    [
        [("a", "b"), ("b", float("nan"))],
        [("a", "b"), (None, "b")],
        np.array([[0, 1], [1, np.nan]]),
        np.ma.array([[0, 1], [1, 2]], mask=[[0, 0], [0, 1]]),
        np.array([["2024", "2025"], ["2025", "NaT"]], "datetime64[Y]"),
    ],
)
def test_a_missing_end_is_an_error(edges):
    with pytest.raises(ValueError, match="edge 1 has a missing end"):
        Graph.from_edges(edges)


def test_a_masked_weight_is_an_error():
    with pytest.raises(ValueError, match="masked"):
        Graph.from_edges([(0, 1)], weights=np.ma.array([5], mask=[1]))


@pytest.mark.parametrize("kind", [sparse.csr_matrix, sparse.csc_array])
def test_entries_that_are_stored_twice_add_up(kind):
    matrix = kind(([2, 3], [1, 1], [0, 2, 2]), (2, 2))
    assert Graph.from_scipy(matrix, weighted=True, directed=False).cost(0, 1) == 5
    assert matrix.nnz == 2


def test_an_edge_with_no_weight_costs_1_as_in_networkx():
    assert Graph.from_networkx(nx.Graph([(0, 1, {"km": 5}), (1, 2)]), weight="km").cost(0, 2) == 6
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert Graph.from_networkx(nx.path_graph(3), weight="weight").cost(0, 2) == 2
    with pytest.warns(ReadingNote, match="'km'"):
        assert Graph.from_networkx(nx.Graph([(0, 1, {"km": 5})]), weight="weight").cost(0, 1) == 1


LONG = "x" * 100_000


@pytest.mark.parametrize(
    "call",
    [
        lambda: Graph.from_edges([("a", "b")]).cost(LONG, "a"),
        lambda: Graph.from_edges([(LONG, "b")]).cost("q", "b"),
        lambda: Graph.from_edges([range(100_000)]),
        lambda: Graph.from_edges([list(range(100_000))]),
        lambda: Graph.from_edges([(LONG, "b")], vertices=["b"]),
        lambda: Graph.from_edges([(0, 1)], vertices=2).cost(LONG, 0),
        lambda: Graph.from_edges([(0, 1)]).cost(0, 1, within=[1] * 100_000),
        lambda: Graph.from_edges([(0, 1)]).cost(0, 1, **{LONG: 1}),
        lambda: Graph.from_edges([(0, 1)]).at(0, LONG),
        lambda: Graph.from_networkx(nx.path_graph(2), weight=LONG),
        lambda: Graph.read(__file__, weighted=[1] * 100_000),
        lambda: Graph.read(__file__, format=LONG),
        lambda: Graph.read(__file__, encoding=LONG),
        lambda: Graph.read(__file__, columns=[LONG] * 3),
        lambda: Rides.read(__file__, date=LONG),
        lambda: Puzzle.slide(3, 3).cost(tuple(range(100_000))),
        lambda: Puzzle.slide(10**1000, 3),
        lambda: Puzzle.lock().cost("0000", LONG),
        lambda: Words(["a"]).cost(LONG, "a"),
        lambda: Grid.parse("S.F#").cost(wrap=LONG),
    ],
)
def test_an_error_that_quotes_an_argument_is_short(call):
    with pytest.raises((ValueError, TypeError)) as raised:
        call()
    assert len(str(raised.value)) < 600
