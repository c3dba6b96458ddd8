"""Cells to and from NumPy. It needs only the package, so a wheel is tested with it."""

import numpy as np
import pytest

from package import vida

GLIDER = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]])


def noise(shape):
    return np.random.default_rng(1).random(shape) < 0.3


@pytest.mark.parametrize("shape", [(1, 1), (5, 63), (3, 64), (4, 203), (3, 4, 65), (7, 2, 1), (2, 2**20 + 70)])
def test_cells_and_genes_come_back_as_they_went_in(shape):
    cells = noise(shape)
    genes = np.random.default_rng(2).integers(256, size=(*shape, 3))
    game = vida.Game.from_array(cells, genes=genes)
    assert game.cells().dtype == bool and game.genes().dtype == np.uint8 and game.figures.alive == cells.sum()
    assert np.array_equal(game.cells(), cells) and np.array_equal(game.genes(), genes * cells[..., None])
    assert game.size == (shape[-2], shape[-1], shape[0] if len(shape) == 3 else 1)


def test_a_turn_is_what_numpy_computes():
    cells = noise((6, 7, 70))
    near = sum(np.roll(cells, np.subtract(move, 1), (0, 1, 2)).astype(int) for move in np.ndindex(3, 3, 3)) - cells
    game = vida.Game.from_array(cells, rule="4555")
    game.advance()
    assert np.array_equal(game.cells(), (near == 5) | cells & (near == 4))


@pytest.mark.parametrize("form", [
    lambda a: a.tolist(), lambda a: a.astype(">i4"), lambda a: a.astype(np.float16), lambda a: a.astype(object),
    lambda a: a.astype(np.uint8) * 128, lambda a: a.astype(np.uint16) * 256, np.asfortranarray,
    lambda a: a[::-1, ::-1].copy()[::-1, ::-1], lambda a: np.repeat(a, 2, 1)[:, ::2], lambda a: a[None], memoryview,
    lambda a: np.broadcast_to(a, a.shape)])
def test_any_type_and_layout_is_taken(form):
    cells = noise((5, 70))
    assert np.array_equal(vida.Game.from_array(form(cells)).cells(), cells)


def test_writing_replaces_a_box_and_keeps_the_figures_true():
    game = vida.Game(size=(9, 80, 4), density=0.5, inheritance="average", seed=1, start={"inert": [(3, 62, 2)]})
    expected = game.cells()
    game.write(np.ones((2, 3, 5)), (1, 2, 3), at=(2, 61, 1))
    expected[1:3, 2:5, 61:66] = True
    expected[2, 3, 62] = False
    assert np.array_equal(game.cells(), expected) and game.figures.alive == expected.sum()
    assert game.genes(((2, 61, 1), (2, 61, 1))).tolist() == [[[[1, 2, 3]]]]
    game.clear(vida.Box((0, 0, 0), (8, 79, 1)))
    assert game.figures.alive == expected[2:].sum()


def test_fading_cells_go_both_ways():
    game = vida.Game(size=(9, 9), density=0.4, rule="345/2/5", seed=1)
    game.advance(2)
    other = vida.Game.from_array(game.cells(), ages=game.ages(), rule=game.rule)
    assert game.ages().max() == 2 and other.hash() == game.hash()


def test_an_array_is_centred_on_a_larger_board():
    assert vida.Game.from_array(GLIDER, size=(9, 20)).bounds() == vida.load("glider", size=(9, 20)).bounds()
    assert vida.Game.from_array(GLIDER, size=(9, 20), at=(1, 2)).bounds().first == (1, 2, 0)


def test_a_game_without_edges_is_read_by_region():
    game = vida.Game.from_array(GLIDER[::-1, ::-1], edges="none")
    game.advance(40)
    assert game.box() == ((-10, -10, 0), (2, 2, 0)) and game.cells().shape == (13, 13)
    game.advance(2**40 - 40)
    assert game.bounds().first == (-2**38, -2**38, 0) and game.positions().min() == -2**38
    assert np.array_equal(game.cells(game.bounds()), GLIDER[::-1, ::-1])
    with pytest.raises(vida.InputError, match="give a region"):
        game.cells()
    game.write(np.ones((2, 2)), at=(-7, 2**50))
    assert game.figures.alive == 9


@pytest.mark.parametrize("call, message", [
    (lambda: vida.Game.from_array(np.ones(5)), r"\(rows, columns\) .* not \(5,\)"),
    (lambda: vida.Game.from_array(np.ones((0, 5))), "empty"),
    (lambda: vida.Game.from_array([[1, 0], [1]]), "not an array of numbers|must hold"),
    (lambda: vida.Game.from_array([["#", "."]]), "numbers or booleans"),
    (lambda: vida.Game.from_array([[0.3, 1]]), "threshold"),
    (lambda: vida.Game.from_array([[np.nan, 1]]), "whole numbers"),
    (lambda: vida.Game.from_array([[-1, 1]]), "from 0"),
    (lambda: vida.Game.from_array(GLIDER, genes=GLIDER), r"shape \(3, 3, 3\)"),
    (lambda: vida.Game.from_array(GLIDER, genes=(1, 2, 256)), "0 to 255"),
    (lambda: vida.Game.from_array(GLIDER, genes=(1, 2, 3), inheritance="none"), "no genes"),
    (lambda: vida.Game.from_array(GLIDER, ages=1 - GLIDER), "age|fad"),
    (lambda: vida.Game(size=(2, 3, 4)).write(np.ones((2, 3, 4))), r"\(planes, rows, columns\)"),
    (lambda: vida.Game(size=(4, 4)).write(GLIDER, at=(2, 0)), "leave the board"),
    (lambda: vida.Game(size=(4, 4)).cells(((2, 2), (1, 1))), "from its first position"),
    (lambda: vida.Game(size=(4, 4, 4)).cells(((0, 0), (1, 1))), "row, column, plane"),
    (lambda: vida.Game(size=(4, 4)).genes(), "no genes"),
])
@pytest.mark.filterwarnings("ignore:Creating an ndarray from ragged")
def test_a_wrong_array_gets_a_clear_error(call, message):
    with pytest.raises(vida.InputError, match=message):
        call()
