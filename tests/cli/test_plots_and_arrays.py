"""Plots read as XML, and arrays read with NumPy and VTK."""

import csv
import os
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
from PIL import Image
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLImageDataReader

SVG = "{http://www.w3.org/2000/svg}"


def table(path):
    with open(path) as file:
        return list(csv.DictReader(file))


def plotted(path):
    """Each line's (turn, value) points, as a reader would take them from the axes' ticks and labels."""
    lines = {}
    for panel in ElementTree.parse(path).getroot().iter(f"{SVG}g"):
        def scale(kind, coordinate):
            ticks = [(float(rule.get(coordinate)), int(label.text.replace(",", "")))
                     for rule, label in zip(panel, panel[1:]) if label.get("class") == kind]
            return np.poly1d(np.polyfit(*zip(*ticks), 1))

        for line in panel.iter(f"{SVG}polyline"):
            points = np.array([point.split(",") for point in line.get("points").split()], float).reshape(-1, 2)
            lines[line.get("id")] = np.stack([scale("turn", "x1")(points[:, 0]), scale("value", "y1")(points[:, 1])], 1)
    return lines


def texts(path):
    return [text.text for text in ElementTree.parse(path).getroot().iter(f"{SVG}text")]


def test_a_plot_shows_the_figures_of_every_turn(vida):
    vida("run", "--preset", 3, "--turns", 60, "--plot", "a.svg", "--stats", "a.csv")
    lines, rows = plotted("a.svg"), table("a.csv")
    assert list(lines) == ["alive", "born", "died", "mean_gene1", "mean_gene2", "mean_gene3"]
    for name, points in lines.items():
        expected = [(int(row["turn"]), float(row[name])) for row in rows[name in ("born", "died"):]]
        np.testing.assert_allclose(points, expected, atol=0.2)
    assert {"Turn", "live cells", "births", "deaths", "gene 1 (red)"} <= set(texts("a.svg"))


def test_no_line_hides_another_or_lies_on_the_top_edge(vida):
    vida("run", "glider", "--turns", 20, "--set", "start.genes=[255,255,0]", "--plot", "a.svg")
    dashed = []
    for panel in ElementTree.parse("a.svg").getroot().iter(f"{SVG}g"):
        top = min(float(rule.get("y1")) for rule in panel.iter(f"{SVG}line") if rule.get("x1") == rule.get("x2"))
        for line in panel.iter(f"{SVG}polyline"):
            assert min(float(point.split(",")[1]) for point in line.get("points").split()) > top + 5
            dashed += [line.get("id")] if line.get("stroke-dasharray") else []
    assert dashed == ["died", "mean_gene2"]


def test_a_title_and_the_summary_name_the_inheritance_in_spanish(vida):
    summary = vida("run", "--preset", 3, "--turns", 1, "--plot", "a.svg", "--lang", "es").stdout
    assert "jerarquía" in summary and "herencia por jerarquía" in texts("a.svg")[0]


@pytest.mark.no_sanitizer
def test_a_long_plot_is_small_and_keeps_its_extremes(vida):
    game = ("run", "--size", "24x24", "--rule", "B2/S", "--seed", 2, "--density", 0.2, "--turns", 30_000)
    vida(*game, "--plot", "a.svg", "--every", 1000)
    vida(*game, "--stats", "a.csv")
    assert os.path.getsize("a.svg") < 50_000
    lines, rows = plotted("a.svg"), table("a.csv")
    assert list(lines) == ["alive", "born", "died"]
    for name, points in lines.items():
        values = np.array([int(row[name]) for row in rows])
        for first in range(1000, 29_000, 4000):
            def inside(slack):
                return points[(points[:, 0] > first - slack) & (points[:, 0] < first + 1000 + slack), 1]

            assert inside(100).max() > values[first:first + 1000].max() - 0.5 > inside(-100).max() - 1
            assert inside(100).min() < values[first:first + 1000].min() + 0.5 < inside(-100).min() + 1


def test_a_long_plots_genes_are_sampled_evenly_up_to_the_last_turn(vida):
    vida("run", "--size", "4x4", "--rule", "B/S012345678", "--count", 3, "--inheritance", "average", "--turns", 5003,
         "--plot", "a.svg")
    turns = plotted("a.svg")["mean_gene2"][:, 0]
    np.testing.assert_allclose(turns, [*range(0, 5003, 8), 5003], atol=0.9)


def test_a_resumed_games_plot_starts_at_its_turn(vida):
    vida("run", "--preset", 1, "--turns", 37, "--out", "a.vida")
    vida("run", "a.vida", "--turns", 20, "--plot", "a.svg")
    for points in plotted("a.svg").values():
        np.testing.assert_allclose(points[:, 0], range(37, 58), atol=0.05)


@pytest.mark.parametrize("turns", [0, 3])
def test_an_empty_board_has_a_plot_in_spanish(vida, turns):
    vida("run", "--size", "4x4", "--inheritance", "average", "--turns", turns, "--plot", "a.svg", "--lang", "es")
    assert {"Turno", "Población", "nacimientos"} <= set(texts("a.svg"))
    with open("a.svg") as file:
        assert "nan" not in file.read()


def test_a_plot_for_a_paper_is_the_same_drawing_as_png_and_as_svg(vida):
    for name in ("a.png", "a.svg"):
        vida("run", "acorn", "--turns", 40, "--theme", "light", "--no-caption", "--plot", name)
    root = ElementTree.parse("a.svg").getroot()
    assert not any("B3/S23" in text for text in texts("a.svg"))
    with Image.open("a.png") as image:
        assert image.width == 1920 and image.getpixel((0, 0)) == (255, 255, 255)
        line = next(root.iter(f"{SVG}polyline"))
        for point in line.get("points").split():
            at = tuple(int(float(part) * 1920 / float(root.get("width"))) for part in point.split(","))
            assert "#%02x%02x%02x" % image.getpixel(at) == line.get("stroke")


def expected_array(shape, cells):
    array = np.zeros((*shape, 4), np.uint8)
    for cell in cells:
        genes = [int(cell.get(f"gene{number}", 0)) for number in (1, 2, 3)]
        array[int(cell["plane"]) - 1, int(cell["row"]) - 1, int(cell["column"]) - 1] = [1, *genes]
    assert array.any()
    return array


def vti_arrays(path, shape):
    reader = vtkXMLImageDataReader()
    reader.SetFileName(path)
    reader.Update()
    assert reader.GetOutput().GetDimensions() == tuple(side + 1 for side in reversed(shape))
    data = reader.GetOutput().GetCellData()
    return {data.GetArrayName(i): vtk_to_numpy(data.GetArray(i)).reshape(*shape, -1)
            for i in range(data.GetNumberOfArrays())}


@pytest.mark.parametrize("shape", [(3, 5, 70), (1, 9, 64)])
@pytest.mark.parametrize("inheritance", ["none", "crossover"])
def test_arrays_hold_the_cell_list(vida, shape, inheritance):
    planes, rows, columns = shape
    vida("run", "--size", f"{rows}x{columns}x{planes}", "--seed", 1, "--density", 0.3, "--inheritance", inheritance,
         "--turns", 2, "--out", "a.csv", "--out", "a.npy", "--out", "a.vti")
    expected = expected_array(shape, table("a.csv"))
    array = np.load("a.npy", mmap_mode="r")
    assert array.dtype == np.uint8 and array.offset % 64 == 0
    assert np.array_equal(array, expected[..., 0] if inheritance == "none" else expected)
    arrays = vti_arrays("a.vti", shape)
    assert list(arrays) == (["alive"] if inheritance == "none" else ["alive", "genes"])
    assert np.array_equal(np.concatenate(list(arrays.values()), -1), array.reshape(*shape, -1))


def test_fading_and_inert_cells_are_not_alive_and_have_arrays_of_their_own(vida):
    vida("run", "--size", "4x5", "--rule", "B3/S23/C6", "--set", "start.cells=[[2,3]]", "--set", "start.inert=[[4,1]]",
         "--turns", 2, "--out", "a.npy", "--out", "a.vti")
    assert not np.load("a.npy").any()
    arrays = vti_arrays("a.vti", (1, 4, 5))
    assert not arrays["alive"].any()
    assert arrays["age"].sum() == arrays["age"][0, 1, 2, 0] == 2
    assert arrays["inert"].sum() == arrays["inert"][0, 3, 0, 0] == 1
