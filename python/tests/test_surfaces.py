"""Surfaces against scikit-image, and GeoTIFF against GDAL and tifffile."""

import json
import pickle
import subprocess
import sys
import warnings

import fewest
import numpy as np
import pytest
import rasterio
import tifffile
from fewest import Grid
from rasterio.transform import Affine
from skimage.graph import MCP_Geometric

NORTH_UP = Affine(30, 0, 500_000, 0, -30, 4_700_000)
TILES = {"tiled": True, "blockxsize": 16, "blockysize": 32}
VALUES = np.random.default_rng(1).uniform(1, 100, (37, 45))
HOLES = np.random.default_rng(2).random(VALUES.shape) < 0.2
HOLES[:3, :3] = HOLES[-3:, -3:] = False


def expected(values, walls=False, source=(0, 0), **options):
    return MCP_Geometric(np.where(walls, -1, values.astype(float)), **options).find_costs([source])[0]


def assert_close(ours, theirs):
    np.testing.assert_allclose(ours, theirs, rtol=1e-9)


def assert_holds(grid, values, walls=False):
    assert np.array_equal(grid.walls, np.broadcast_to(walls, values.shape))
    assert np.array_equal(grid.costs[~grid.walls], values[~grid.walls])


def command(*arguments):
    ran = subprocess.run([sys.executable, "-m", "fewest", "grid", *map(str, arguments)], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr


@pytest.fixture
def saved(tmp_path):
    def save(values, then=lambda file: None, **options):
        path, (height, width) = tmp_path / "map", values.shape[-2:]
        bands = values.reshape(-1, height, width)
        options = {"driver": "GTiff", "crs": "EPSG:32631", "transform": NORTH_UP, **options}
        size = {"height": height, "width": width, "count": len(bands), "dtype": values.dtype}
        with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True), rasterio.open(path, "w", **size, **options) as file:
            file.write(bands)
            then(file)
        return path

    with warnings.catch_warnings():
        warnings.simplefilter("error", fewest.ReadingNote)
        yield save


@pytest.mark.parametrize("kind", ["f8", "f4", "f2", "i2", "i8", ">f4"])
def test_a_field_is_scikit_images(kind):
    values = VALUES.astype(kind)
    marked = [np.ma.array(values, mask=HOLES), np.where(HOLES, -1, values), np.where(HOLES, np.nan, values)]
    for grid in [Grid(surface=values, walls=HOLES), *(Grid(surface=np.asanyarray(one, order="F")) for one in marked)]:
        assert_close(grid.distances((0, 0)), expected(values, HOLES))
    assert_close(grid.distances((0, 0), moves=4), expected(values, HOLES, fully_connected=False))
    assert_close(grid.path((0, 0), (36, 44)).cost, expected(values, HOLES)[-1, -1])


def test_a_surface_of_ones_is_still_a_surface():
    assert_close(Grid(surface=np.ones((2, 3), int)).cost((0, 0), (1, 2)), 1 + 2**0.5)
    assert Grid(surface=[[1, 2**40]]).cost((0, 0), (0, 1)) == 2**39 + 0.5
    with pytest.raises(TypeError, match="not both"):
        Grid(surface=VALUES, costs=VALUES)


@pytest.mark.parametrize("kind", ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f4", "f8"])
@pytest.mark.parametrize("layout", [{}, {"blockysize": 5, "bigtiff": "yes"}, TILES, {**TILES, "endianness": "big"}])
def test_what_gdal_writes_is_read(saved, kind, layout):
    values = np.where(HOLES, 120, VALUES).astype(kind)
    predictors = [1, 2, 3] if kind[0] == "f" else [1, 2]
    packings = [{"compress": name, "predictor": number} for name in ["deflate", "lzw"] for number in predictors]
    for packing in [{}, {"compress": "packbits"}, *packings]:
        assert_holds(Grid.read(saved(values, nodata=120, **layout, **packing)), values, HOLES)


def test_lzw_tiles_may_end_at_any_row_and_column(saved):
    for side in range(17, 33):
        for values in [VALUES[:side, :side].astype("u1"), HOLES[:32, :side].astype("u1"), np.ones((32, side), "f4")]:
            assert_holds(Grid.read(saved(values, compress="lzw", **TILES)), values)


def test_palettes_few_bits_and_white_zeros_are_their_numbers(saved):
    values = VALUES.astype("u1")
    assert_holds(Grid.read(saved(values, lambda file: file.write_colormap(1, {1: (9, 9, 9, 255)}))), values)
    assert_holds(Grid.read(saved(values, photometric="miniswhite", bigtiff="yes", endianness="big")), values)
    for bits in range(1, 8):
        for layout in [{}, TILES]:
            assert_holds(Grid.read(saved(values % 2**bits, nbits=bits, **layout)), values % 2**bits)


@pytest.mark.parametrize("layout", [{}, TILES, {**TILES, "bigtiff": "yes"}])
def test_a_mask_makes_walls_and_overviews_play_no_part(saved, layout):
    def finish(file):
        file.write_mask(~HOLES)
        file.build_overviews([2, 4])

    assert_holds(Grid.read(saved(VALUES, finish, **layout)), VALUES, HOLES)


def test_tiles_that_a_sparse_file_leaves_out_have_no_data(saved):
    values = VALUES.copy()
    values[:, 16:32] = 500
    assert_holds(Grid.read(saved(values, nodata=500, sparse_ok=True, **TILES)), values, values == 500)


def test_a_scale_and_an_offset_apply_after_no_data(saved):
    def finish(file):
        file.scales, file.offsets = [0.25], [3]
        file.update_tags(author="Zoë & co")

    values = np.where(HOLES, 0, VALUES).astype("i2")
    with pytest.warns(fewest.ReadingNote, match="multiplied by 0.25"):
        assert_holds(Grid.read(saved(values, finish, nodata=0)), values / 4 + 3, HOLES)


@pytest.mark.parametrize(
    ("cell", "mark"),
    [(np.nan, "nan"), (0.1, "0.1"), (1e20, "1e+20"), (3.4028235e38, "3.40282e+38"), (-3.4028235e38, "-3.40282e+38")],
)
def test_no_data_is_found_however_it_is_rounded(saved, tmp_path, cell, mark):
    values = np.where(HOLES, cell, VALUES).astype("f4")
    tifffile.imwrite(tmp_path / "plain", values, tile=(16, 16), compression="zlib", extratags=[(42113, "s", 0, mark)])
    assert_holds(Grid.read(tmp_path / "plain"), values, HOLES)


PLACINGS = [
    {"transform": Affine(30, 0, 500_000, 0, -20, 4_700_000)},
    {"transform": Affine(30, 0, 500_000, 0, 20, 4_700_000)},
    {"transform": Affine(24, 12, 500_000, 18, -16, 4_700_000)},
    {"transform": Affine(30, 0, 500_000, 0, -20, 4_700_000), "then": lambda f: f.update_tags(AREA_OR_POINT="Point")},
    {"transform": Affine(30, 0, 500_000, 0, -20, 4_700_000), "crs": "+proj=laea +lat_0=41 +lon_0=7 +ellps=GRS80"},
    {"transform": Affine(30, 0, 500_000, 0, -20, 4_700_000), "crs": None, "driver": "AAIGrid"},
]


@pytest.mark.parametrize("placing", PLACINGS)
def test_the_world_is_where_gdal_has_it(saved, tmp_path, placing):
    values = np.where(HOLES, -9999, VALUES.round() / 4)
    path, field = saved(values, nodata=-9999, **placing), expected(values, sampling=(20, 30))
    with pytest.warns(fewest.ReadingNote, match="not square"):
        grid = Grid.read(path)
    with rasterio.open(path) as file:
        source, goal, crs, transform = file.xy(0, 0), file.xy(36, 44), file.crs, file.transform
        corner = file.xy(5, 7, offset="ul")
    for same in [grid, pickle.loads(pickle.dumps(grid))]:
        assert_close(same.centre_of((36, 44)), goal)
        assert same.cell_at(corner) == (5, 7)
        assert_close(same.distances(source, world=True), field)
        assert_close(same.distances((0, 0)), expected(values))
    with pytest.raises(ValueError, match="square cells"):
        grid.cost(source, goal, world=True, clearance=40)

    command(path, "--world", "--from", "{},{}".format(*source), "--distances", "--out", tmp_path / "field.tif")
    with rasterio.open(tmp_path / "field.tif") as file:
        assert file.crs == crs and file.transform.almost_equals(transform)
        assert_close(file.read(1, masked=True).filled(np.inf), field)


def test_whole_costs_are_written_as_integers_and_a_ros_map_keeps_its_place(examples, tmp_path):
    grid = Grid.read(examples / "flat.yaml")
    command(examples / "flat.yaml", "--from", "19,20", "--distances", "--out", tmp_path / "field.tiff")
    with rasterio.open(tmp_path / "field.tiff") as file:
        assert file.dtypes == ("int32",) and file.nodata == -1
        assert np.array_equal(file.read(1), grid.distances((19, 20)))
        assert_close(file.xy(19, 20), grid.centre_of((19, 20)))


def test_degrees_earn_a_note_and_are_geojsons_own(saved, tmp_path):
    path = saved(VALUES, crs="EPSG:4326", transform=Affine(0.01, 0, 7, 0, -0.01, 46))
    with pytest.warns(fewest.ReadingNote, match="is in degrees"):
        Grid.read(path)
    command(path, "--from", "0,0", "--to", "0,0", "--out", tmp_path / "path.geojson")
    written = json.loads((tmp_path / "path.geojson").read_text())
    assert "crs" not in written and written["features"][0]["geometry"]["coordinates"] == [[7.005, 45.995]] * 2


def test_what_cannot_be_read_rightly_is_refused_or_noted(saved, tmp_path):
    with pytest.raises(ValueError, match="2 bands"):
        Grid.read(saved(np.stack([VALUES, VALUES])))
    with pytest.raises(ValueError, match="COMPRESS=DEFLATE"):
        Grid.read(saved(VALUES, compress="zstd"))
    with pytest.warns(fewest.ReadingNote, match="not rectangles"), pytest.raises(ValueError, match="coordinates need"):
        Grid.read(saved(VALUES, transform=Affine(30, 5, 0, 0, -30, 0))).cell_at((0, 0))
    with pytest.warns(fewest.ReadingNote, match="negative"):
        assert_holds(Grid.read(saved(np.where(HOLES, -2, VALUES))), VALUES, HOLES)
    tifffile.imwrite(tmp_path / "pages.tif", np.stack([VALUES, VALUES + 1]))
    with pytest.warns(fewest.ReadingNote, match="several pages"):
        assert_holds(Grid.read(tmp_path / "pages.tif"), VALUES)


def test_pickles_keep_surfaces_frames_and_second_names(request):
    surface, raster = pickle.loads((request.path.parent / "format-4.pickle").read_bytes())
    assert surface.is_surface and surface.cost((11, 21), (13, 21), world=True) == 4
    assert not raster.is_surface and raster.cost((11, 21), (13, 21), world=True) == 3
    graph = pickle.loads((request.path.parent / "format-5.pickle").read_bytes())
    assert graph.path("n1", "n2").places == ["Ada", "Bo"]
    worlds = [surface, raster, Grid(surface=[[1]]), graph, fewest.Graph.from_edges([(0, 1)])]
    assert [world.__reduce__()[1][0] for world in worlds] == [4, 4, 4, 5, 1]
