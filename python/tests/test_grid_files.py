"""Grids from masked arrays, and from files as NumPy and Pillow write them."""

import io
import pickle
import warnings

import numpy as np
import pytest
from fewest import Grid, ReadingNote
from PIL import Image

WALLS = np.array([[0, 1, 0, 0], [0, 1, 0, 1], [0, 0, 0, 1]], bool)
ROOMS = "+--+--+--+\n|S |     |\n+  +  +  +\n|     |G |\n+--+--+--+\n"
MAZE = ["#.#####", "#.....#", "#####.#", "#.....#", "#.#####"]


def test_a_masked_cell_is_a_wall():
    ones = np.ma.array(np.ones(WALLS.shape, int), mask=WALLS)
    for arrays in [
        {"floor": ones},
        {"floor": ones.astype(bool)},
        {"floor": list(ones)},
        {"walls": ones - 1},
        {"costs": ones},
        {"costs": ones.astype(np.uint8)},
        {"costs": np.ma.masked_invalid(np.where(WALLS, np.nan, 1))},
        {"costs": np.ma.masked_equal(np.where(WALLS, 2**40, 1), 2**40)},
        {"costs": ones, "floor": np.ones(WALLS.shape)},
        {"costs": ones, "walls": np.zeros(WALLS.shape)},
        {"costs": ones.data, "floor": ones},
    ]:
        grid = Grid(**arrays)
        assert (grid.walls == WALLS).all() and grid.cost((0, 0), (0, 3)) == 7, arrays
    assert not Grid(costs=np.ma.array(ones.data)).walls.any()
    assert (ones.data == 1).all() and (ones.mask == WALLS).all()


def test_a_mask_is_not_lost_elsewhere():
    grid, second = Grid(walls=WALLS), [False, True]
    with pytest.raises(ValueError, match="initial has masked"):
        grid.distances([(0, 0), (0, 3)], initial=np.ma.array([0, 0], mask=second))
    with pytest.raises(ValueError, match="not a cell"):
        grid.distances(np.ma.array([[0, 0], [0, 3]], mask=[[False, False], second]))
    field = grid.distances((0, 0))
    hidden = np.ma.masked_greater(field, 4)
    assert grid.picture(field=hidden).png == grid.picture(field=np.where(field > 4, -1, field)).png


@pytest.mark.parametrize("dtype", ["<f2", ">f2", "f4", "i2"])
def test_the_legend_takes_lists_of_whole_cells(dtype):
    cells = np.array([[0, 100, 0, 0], [0, -1, 0, 100], [0, 0, 0, -1]], dtype)
    saved, text = io.BytesIO(), io.BytesIO()
    np.save(saved, cells)
    np.savetxt(text, cells)
    for content in [saved.getvalue(), text.getvalue()]:
        for walls in [[100, -1], ("100", "-1"), np.array([100.0, -1.0])]:
            assert (Grid.parse(content, walls=walls).walls == WALLS).all()
        assert Grid.parse(content, walls=-1, cost={100: 2}).cost((0, 0), (0, 3)) == 4


def test_a_number_is_never_a_list_of_characters():
    with pytest.raises(ValueError, match="unknown character `2`"):
        Grid.parse("0,2,0\n3,0,0\n", walls=[23])
    with pytest.raises(ValueError, match="each character is a cell"):
        Grid.parse("02\n30\n", walls=[23])
    assert Grid.parse("02\n30\n", walls=[2, 3]).walls.sum() == 2


@pytest.mark.parametrize(
    ("mode", "format", "options"),
    [
        ("1", "BMP", {}),
        ("P", "BMP", {}),
        ("RGBA", "BMP", {}),
        ("L", "JPEG", {}),
        ("RGB", "JPEG", {"progressive": True, "quality": 60}),
        ("CMYK", "JPEG", {}),
        ("LA", "PNG", {}),
    ],
)
def test_a_maze_in_a_margin_as_pillow_saves_it(mode, format, options):
    floor = np.pad(
        np.kron([[cell == "." for cell in row] for row in MAZE], np.ones((5, 5), bool)), 7, constant_values=1
    )
    saved = io.BytesIO()
    Image.fromarray(floor).convert(mode).save(saved, format, **options)
    with pytest.warns(ReadingNote) as notes:
        grid = Grid.parse(saved.getvalue())
    assert any("keep_margin=" in str(note.message) for note in notes)
    assert (grid.walls[7:-7, 7:-7] == ~floor[7:-7, 7:-7]).all() and grid.cost() == 24 + 2 * 16


def test_gaps_are_the_ends_of_a_path_and_not_the_rows_of_a_table():
    grid = Grid.parse("\n".join(MAZE))
    for same in [grid, pickle.loads(pickle.dumps(grid))]:
        assert same.cost() == 12 and len(same.table()) == 13


def test_thin_walls_outlive_edits_and_pickles(request):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        grid = Grid.parse(ROOMS)
    stored = pickle.loads((request.path.parent / "format-2.pickle").read_bytes())
    for same in [grid, pickle.loads(pickle.dumps(grid)), stored]:
        same.set_cost((1, 0), 2)
        assert same.shape == (2, 3) and same.cost() == 6 and same.cost(breaks=1) == 3
        assert same.thin_walls.tolist() == [[11, 9, 3], [12, 6, 14]]
    assert [same.__reduce__()[1][0] for same in [grid, Grid(walls=WALLS)]] == [2, 1]
    assert Grid(walls=WALLS).thin_walls is None


def test_ends_that_are_all_on_walls_suggest_inverting():
    with pytest.raises(ValueError, match="invert="):
        Grid.parse("1011\n1010\n1110\n").path((0, 0), (0, 3))


def test_errors_quote_little_of_an_argument():
    grid, long = Grid(walls=WALLS), "x" * 10_000
    for mistake in [
        lambda: grid.path([list(range(10_000))], (0, 0)),
        lambda: grid.set_wall(long),
        lambda: grid.path((0, 0), (0, 3), turn_cost=long),
        lambda: grid.path((0, 0), (0, 3), facing=long),
        lambda: grid.path((0, 0), (0, 3), moves=long),
        lambda: grid.path((0, 0), (0, 3), turns=[long]),
        lambda: grid.path((0, 0), (0, 3), threads=long),
        lambda: grid.at((0, 0), long),
        lambda: Grid(costs=np.array([[long]], object)),
        lambda: Grid.parse("S.F", format=long),
        lambda: Grid.parse("S.F", digits=long),
        lambda: Grid.parse("S.F", cost={long: 1}),
        lambda: Grid.read(long),
    ]:
        with pytest.raises((ValueError, TypeError, OSError)) as error:
            mistake()
        assert len(str(error.value)) < 400
