"""Meshes, read back with VTK."""

import collections
import os

import numpy as np
import pytest
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkFiltersCore import vtkFeatureEdges
from vtkmodules.vtkIOGeometry import vtkGLTFReader, vtkSTLReader

SOUP = ("--seed", 3, "--density", 0.25, "--inheritance", "crossover")


def mesh(path):
    reader = vtkSTLReader() if path.endswith(".stl") else vtkGLTFReader()
    reader.SetFileName(path)
    reader.Update()
    data = reader.GetOutput()
    if path.endswith(".stl"):
        return data
    leaves = data.NewIterator()
    leaves.InitTraversal()
    return leaves.GetCurrentDataObject()


def corners(data):
    """The numbers of each triangle's points."""
    return vtk_to_numpy(data.GetPolys().GetConnectivityArray()).reshape(-1, 3)


def triangles(data):
    return vtk_to_numpy(data.GetPoints().GetData())[corners(data)].astype(float)


def normals(points):
    return np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])


def volume(points):
    return np.linalg.det(points).sum() / 6


def cells_by_place(path):
    """From a cell's lowest corner in the mesh to its genes."""
    table = np.loadtxt(path, int, delimiter=",", skiprows=1, ndmin=2)
    places = table[:, [1, 0, 2]] * [1, -1, -1]
    return dict(zip(map(tuple, places - places.min(axis=0)), map(tuple, table[:, 3:])))


@pytest.mark.parametrize("name", ["a.stl", "a.glb"])
@pytest.mark.parametrize("game", [("--size", "6x70x5", *SOUP), ("--size", "9x9", *SOUP),
                                  ("--size", "7x7x7", "--edges", "none", "--rule", "B4/S4..9/C4", *SOUP)])
def test_a_mesh_is_closed_and_has_exactly_the_outer_faces(vida, game, name):
    vida("run", *game, "--turns", 2, "--out", name, "--out", "a.csv")
    cells, points = cells_by_place("a.csv"), triangles(mesh(name))
    steps = np.concatenate([np.eye(3, dtype=int), -np.eye(3, dtype=int)])
    outer = {(at, tuple(step)) for at in cells for step in steps if tuple(at + step) not in cells}
    inside = np.floor(points.mean(axis=1) - normals(points) / 2).astype(int)
    assert collections.Counter(zip(map(tuple, inside), map(tuple, normals(points)))) == dict.fromkeys(outer, 2)
    assert volume(points) == pytest.approx(len(cells)) and len(cells) > 10
    edges = collections.Counter((tuple(each[i]), tuple(each[i - 1])) for each in points for i in range(3))
    assert all(edges[end, start] == count for (start, end), count in edges.items())


def test_a_solid_block_is_watertight_and_a_region_takes_a_part(vida):
    vida("run", "--size", "9x9x9", "--density", 1, "--turns", 0, "--region", "2..5,1..3,8..9", "--out", "a.stl")
    block, edges = mesh("a.stl"), vtkFeatureEdges()
    edges.SetInputData(block)
    edges.FeatureEdgesOff()
    edges.Update()
    assert edges.GetOutput().GetNumberOfCells() == 0
    assert block.GetBounds() == (0, 3, 0, 4, 0, 2) and block.GetNumberOfCells() == 4 * (12 + 8 + 6)


def test_a_glb_has_each_cells_genes_as_linear_colours(vida):
    vida("run", "--size", "5x6x4", *SOUP, "--turns", 0, "--out", "a.glb", "--out", "a.csv")
    data, cells = mesh("a.glb"), cells_by_place("a.csv")
    points = triangles(data)
    linear = vtk_to_numpy(data.GetPointData().GetArray("COLOR_0"))[corners(data)][..., :3]
    genes = np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055) * 255
    inside = np.floor(points.mean(axis=1) - normals(points) / 2).astype(int)
    np.testing.assert_allclose(genes, [[cells[tuple(at)]] * 3 for at in inside], atol=0.2)


def test_an_empty_board_is_an_empty_mesh(vida):
    vida("run", "--size", "4x4x4", "--turns", 0, "--out", "a.stl", "--out", "a.glb")
    assert os.path.getsize("a.stl") == 84 and mesh("a.glb") is None


def test_an_absurd_mesh_is_refused(vida):
    done = vida("run", "gosper-gun", "--turns", "2^40", "--out", "a.stl", status=2)
    assert "a.stl" in done.stderr and "smaller region" in done.stderr and not os.listdir()
