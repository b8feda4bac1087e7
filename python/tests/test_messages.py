"""Messages name Python's keywords, and leave users' own text alone."""

import pytest
from fewest import Graph, Grid


def test_text_that_looks_like_a_flag_is_quoted_as_it_is(tmp_path):
    file = tmp_path / "my --header file.csv"
    file.write_text("a,b,so --max-memory\n")
    with pytest.raises(ValueError, match="drop weighted=") as raised:
        Graph.read(file, weighted=True, header=False)
    assert "my --header file.csv" in str(raised.value)
    assert "`so --max-memory`" in str(raised.value)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"moves": 8, "turn_cost": 1}, "turn_cost= does not combine with moves=8"),
        ({"moves": "knight", "step_costs": (2, 3)}, 'step_costs= does not combine with moves="knight"'),
        ({"minimize": "walls"}, "minimize= does not combine with entry costs"),
        ({"breaks": -1}, "breaks= cannot be"),
        ({"clearance": -1}, "clearance= cannot be"),
    ],
)
def test_rules_are_named_as_keywords(rules, words):
    with pytest.raises(ValueError, match=words):
        Grid(costs=[[1, 2]]).cost((0, 0), (0, 1), **rules)
