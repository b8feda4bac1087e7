"""What version 0.1.0 promised. Its module made the files here: add to them, and take nothing out."""

import datetime
import json
import pickle

import fewest
import numpy as np
import pytest
from pins import HERE, contents, interface

NAMES = json.loads((HERE / "names.json").read_text())
STORED = json.loads((HERE / "pickles-1.json").read_text())
FILES = HERE.parents[2] / "crates/fewest-cli/tests/released/files"
NOW = interface()


def broken_calls(released, now):
    """The released parameters that a call can no longer rely on, and the new ones that it would have to give."""
    positional = [part for part in released if part[:2] in ("PO", "PK")]
    moved = [old for old, new in zip(positional, [*now, *[""] * len(positional)], strict=False) if old != new]
    has_keywords = any(part.startswith("VK") for part in now)
    lost = [part for part in released if part.startswith("KO") and not {part, "PK" + part[2:]} & {*now}]
    lost += [part for part in released if part.startswith("VK") and not has_keywords]
    required = [part for part in now if "=" not in part and part[0] != "V" and part not in released]
    # A parameter that had no default may gain one.
    gained = {part.split("=")[0] for part in now if part[:2] == "KO"}
    gained |= {old for old, new in zip(positional, now, strict=False) if old == new.split("=")[0]}
    return [part for part in moved + lost if part not in gained] + required


def test_parameters_may_be_added_and_not_changed():
    released = ["PK:a", "PK:b=1", "KO:c=2", "VK:rest"]
    assert not broken_calls(released, ["PK:a=0", "PK:b=1", "PK:d=0", "KO:e=0", "KO:c=2", "VK:others"])
    for index in range(len(released)):
        assert broken_calls(released, released[:index] + released[index + 1 :])
    assert broken_calls(released, ["PK:b=1", "PK:a", "KO:c=2", "VK:rest"])
    assert broken_calls(released, ["PK:a", "PK:b=1", "KO:c=3", "VK:rest"])
    assert broken_calls(released, [*released, "KO:new"])


def test_every_name_is_there_and_is_called_as_before():
    assert not [name for name in NAMES if name not in NOW]
    for name, released in NAMES.items():
        assert (released is None) == (NOW[name] is None), name
        assert not broken_calls(released or [], NOW[name] or []), name


def test_constants_and_errors():
    names, offsets = zip(*fewest.MOVES[:18], strict=True)
    assert " ".join(names) == "N E S W NE SE SW NW NNE ENE ESE SSE SSW WSW WNW NNW left right"
    assert offsets[:8] == ((-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1))
    assert offsets[8:] == ((-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (0, 0), (0, 0))
    # `directions` gives -1 where there is no move.
    assert fewest.MOVES[-1] == ("none", (0, 0))
    assert issubclass(fewest.LimitError, MemoryError) and issubclass(fewest.LimitError, ValueError)
    assert issubclass(fewest.ReadingNote, UserWarning)
    assert isinstance(fewest.__version__, str)


@pytest.mark.parametrize("name", STORED)
def test_a_pickle_of_format_1_opens_whole(name):
    thing = pickle.loads((HERE / "pickles-1" / f"{name}.pickle").read_bytes())
    assert type(thing) is getattr(fewest, STORED[name]["kind"])
    for copy in thing, pickle.loads(pickle.dumps(thing)):
        assert STORED[name]["contents"].items() <= contents(copy).items()


@pytest.mark.parametrize(
    ("rules", "cost"),
    [
        ({}, 4),
        ({"moves": 8}, 2),
        ({"moves": "knight"}, None),
        ({"moves": 8, "no_corner_cutting": True}, 4),
        ({"moves": 8, "step_costs": (2, 3)}, 6),
        ({"wrap": True}, 1),
        ({"turns": ["right", "back"]}, None),
        ({"turns": "left", "turn_cost": 2}, 8),
        ({"no_left_turns": True}, None),
        ({"rotate": True, "facing": "E", "arrive": "S"}, 9),
        ({"breaks": 1}, 2),
        ({"break_": 1}, 2),
        ({"break": 1}, 2),
        ({"minimize": "turns"}, 2),
        ({"minimize": "walls"}, 0),
        ({"clearance": 0.5}, 4),
    ],
)
def test_the_keywords_of_rules(rules, cost):
    assert fewest.Grid.parse("S#F\n...").cost(**rules) == cost


def test_the_keywords_of_fields_and_metres():
    grid = fewest.Grid.read(FILES / "room.yaml", format="ros", allow_unknown=True)
    assert grid.cost((-0.75, 2.75), (0.25, 2.75), world=True) == 4
    field = grid.distances((0, 2), reverse=True, by_heading=True, rotate=True)
    assert (field.dtype, field[0, 0].tolist()) == (np.int32, [8, 7, 6, 7])


def test_the_keywords_of_a_legend():
    legend = {"walls": "w", "floor": "f", "sources": "a", "goals": "b", "cost": {"~": 5}, "digits": True}
    assert fewest.Grid.parse("aw~\nf7b", **legend).distances().tolist() == [[0, -1, 14], [1, 8, 9]]
    assert fewest.Grid.parse("#.\n##", invert=True).walls.tolist() == [[False, True], [False, False]]


def test_every_world_takes_the_keywords_of_limits():
    for world, ends, cost in [
        (fewest.Grid.read(FILES / "maze.txt"), (), 4),
        (fewest.Graph.read(FILES / "edges.csv", format="edges", weighted=True, header=True), ("a", "c"), 7),
        (fewest.Rides.read(FILES / "feed", format="gtfs", walk=150, date=datetime.date(2025, 1, 2)), ("a", "d"), 2),
        (fewest.Words.read(FILES / "words.txt"), ("cat", "dog"), 3),
        (fewest.Puzzle.read(FILES / "ring.json"), ("y,z,x",), 2),
        (fewest.search(1, lambda n: [n * 2]), (8,), 3),
    ]:
        assert world.cost(*ends, within=cost, threads=2, max_memory=10**8) == cost
        assert world.cost(*ends, within=cost - 1) is None


def test_every_classic_problem_takes_its_arguments_by_name():
    for line in (FILES.parent / "problems.jsonl").read_text().splitlines():
        problem = json.loads(line)
        arguments = eval(f"dict({problem['listed']['example']})")
        assert fewest.solve(problem["listed"]["problem"], **arguments) == problem["solved"]
