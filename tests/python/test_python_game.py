"""vida.Game: settings, turns, figures, files and pictures. It needs only the package, so a wheel is tested with it."""

import concurrent.futures
import copy
import inspect
import multiprocessing
import os
import pickle
import signal
import threading

import numpy as np
import pytest

from package import vida

SOUP = {"size": (9, 70, 8), "density": 0.25, "inheritance": "crossover", "sites": {"radioactive": 0.05}, "seed": 7}


def test_a_blinker_blinks():
    game = vida.Game(size=(5, 5), start={"cells": [(2, 1), (2, 2), (2, 3)]})
    game.advance()
    figures = game.figures
    assert (figures.turn, figures.alive, figures.born, figures.died, figures.frozen) == (1, 3, 2, 2, False)
    assert game.positions().tolist() == [[1, 2, 0], [2, 2, 0], [3, 2, 0]] and figures.mean_gene1 is None
    assert game.bounds() == ((1, 2, 0), (3, 2, 0)) and game.bounds().size == (3, 1, 1)
    assert repr(game) == "<vida.Game B3/S23, 5x5, turn 1: 3 alive>"


def test_figures_that_are_kept_stay_those_of_their_turn():
    game, kept, means = vida.Game(**SOUP), [], []
    for change in (game.advance, lambda: game.run(2), lambda: game.write(np.ones((2, 2))), game.reset, game.clear):
        kept.append(game.figures)
        means.append(game.genes()[game.cells()][:, 1].mean())
        change()
    assert [figures.mean_gene2 for figures in kept] == pytest.approx(means)
    assert pickle.loads(pickle.dumps(game.figures)) == game.figures != kept[0]


def test_run_has_a_row_for_the_first_turn_the_multiples_and_the_last():
    game = vida.Game(**SOUP)
    game.advance(3)
    history = game.run(8, every=5, genotypes=True)
    assert history["turn"].tolist() == [3, 5, 10, 11] and history["alive"][-1] == game.figures.alive
    assert history["genotypes"][-1] == game.genotypes().genotypes and (history["died"] - history["alive"]).min() < 0
    assert np.isnan(vida.load("glider").run(1)["sd_gene3"]).all()


def test_until_stops_early():
    game = vida.load("diehard")
    assert game.run(1000, every=100, until="frozen")["turn"].tolist() == [0, 100, 132]
    game = vida.load("glider", size=(5, 7))
    game.advance(1000, until="cycle")
    assert game.figures.turn == 140


def test_any_spelling_of_the_settings_gives_the_same_game():
    hashes = {vida.Game(**settings).hash() for settings in (
        {"size": (6, 7, 8), "count": 9, "seed": 2, "inheritance": "peak", "start": {"cells": [(0, 1, 2, 7, 8, 9)]}},
        {"size": np.array([6, 7, 8]), "count": np.int8(9), "seed": 2.0, "genes": {"inheritance": "peak"},
         "set": {"start.cells": np.array([[0, 1, 2, 7, 8, 9]])}},
        {"size": "6x7x8", "count": "9", "seed": "2", "inheritance": "peak", "set": ["start.cells=[[1,2,3,7,8,9]]"]})}
    assert len(hashes) == 1


def test_patterns_are_placed_from_0():
    placed = [vida.Game(size=(20, 20), place=place).positions().tolist()
              for place in ({"pattern": "glider", "at": (9, 11), "rotate": 90}, ["glider@10,12:rotate=90"])]
    assert placed[0] == placed[1] and np.min(placed[0], axis=0).tolist() == [9, 11, 0]


def test_the_scenario_starts_the_game_again():
    game = vida.Game("glider", size=(9, 9), count=5, inheritance="clone", selection=3,
                     start={"at": (0, 1), "inert": [(8, 8)]}, sites={"pinned": [{"at": (4, 5), "kind": "portal"}]})
    assert game.scenario["start"]["at"][:2] == [0, 1] and game.scenario["seed"] == game.seed
    assert game.sites()[4, 5] == 4 and game.inert()[8, 8]
    again = vida.Game(**game.scenario)
    assert again.scenario == game.scenario and again.hash() == game.hash()


def test_reset_is_the_game_of_that_seed():
    game = vida.Game(**SOUP)
    game.advance(4)
    game.reset(8)
    assert (game.seed, game.figures.turn, game.hash()) == (8, 0, vida.Game(**SOUP | {"seed": 8}).hash())


@pytest.mark.parametrize("twin", [vida.Game.clone, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))])
@pytest.mark.parametrize("settings", [SOUP, {"file": "acorn"}])
def test_a_copy_is_independent_and_plays_the_same(twin, settings):
    game = vida.Game(**settings)
    game.advance(5)
    other = twin(game)
    other.advance(5)
    assert game.figures.turn == 5
    game.advance(5)
    assert (other.hash(), other.figures, other.edges) == (game.hash(), game.figures, game.edges)


def played(game):
    game.advance(3)
    return game


@pytest.mark.filterwarnings("ignore:.*multi-threaded")
def test_games_cross_into_forked_processes():
    game = played(vida.Game(size=(1024, 1024), density=0.3, seed=1))
    with concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        assert pool.submit(played, game).result(120).hash() == played(game).hash()


@pytest.mark.parametrize("endless", [lambda game: game.advance(10**15), lambda game: game.run(10**15, every=10**15)])
def test_other_threads_run_during_a_call_and_ctrl_c_ends_it(endless):
    game = vida.Game(**SOUP)

    def interrupt():
        with pytest.raises(vida.Error, match="in use"):
            while True:
                game.hash()
        os.kill(os.getpid(), signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    thread = threading.Thread(target=interrupt)
    with pytest.raises(KeyboardInterrupt):
        thread.start()
        endless(game)
    thread.join()
    signal.signal(signal.SIGINT, previous)
    fresh = vida.Game(**SOUP)
    fresh.advance(game.figures.turn)
    assert game.figures.turn > 0 and game.hash() == fresh.hash()


def test_files_are_saved_and_loaded(tmp_path):
    game = played(vida.Game(**SOUP))
    for name in ("año.vida", "a.npy", "a.csv.gz"):
        game.save(tmp_path / name)
        assert np.array_equal(vida.load(tmp_path / name, **({"size": game.size} if "csv" in name else {})).genes(),
                              game.genes())
    with pytest.warns(UserWarning, match="genes"):
        game.save(tmp_path / "a.rle3")
    game.save(tmp_path / "a.toml")
    assert played(vida.load(tmp_path / "a.toml")).hash() == game.hash()
    assert vida.load(tmp_path / "año.vida", fork=True, rule=4555).figures.turn == 0
    game.clear()
    with pytest.warns(UserWarning, match="written"):
        game.save(tmp_path / "a.toml")


def test_pictures(tmp_path):
    game = vida.load("glider", size=(8, 8))
    assert game._repr_png_().startswith(b"\x89PNG") and vida.Game(**SOUP)._repr_png_().startswith(b"\x89PNG")
    light, dark = game.image(theme="light", scale=8), game.image(scale=8)
    assert light.mean() > 128 > dark.mean() and game.image(caption=False, scale=8).shape[0] < dark.shape[0]
    part = game.image(caption=False, scale=16, region=((0, 0), (7, 1)))
    assert part.shape[1] < game.image(no_caption=True, scale=16).shape[1]
    game.save(tmp_path / "a.png", theme="light")
    game.animate(tmp_path / "a.gif", 6, every=2, mark="changes")
    assert game.figures.turn == 6 and (tmp_path / "a.gif").read_bytes().count(b"\x21\xf9\x04") == 4
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("call, message", [
    (lambda: vida.Game(size=(0, 5)), "size"),
    (lambda: vida.Game(size=(5, 5), density=2), "density"),
    (lambda: vida.Game(size=(5, 5), density=float("nan")), "density"),
    (lambda: vida.Game(size=(5, 5), densty=0.2), "density"),
    (lambda: vida.Game(size=(5, 5), sites={"portl": 0.1}), "portal"),
    (lambda: vida.Game(size=(5, 5), seed=object()), "seed cannot be"),
    (lambda: vida.Game(size=(5, 5), stepper="fast"), "'hashlife'"),
    (lambda: vida.Game(size=(5, 5), memory="much"), "4G"),
    (lambda: vida.Game(size=(10**6, 10**6, 10**6)), "memory"),
    (lambda: vida.Game(np.ones((3, 3))), "from_array"),
    (lambda: vida.load("no-such.rle"), "no-such.rle"),
    (lambda: vida.load("glider").advance(-1), "turns must be a whole number"),
    (lambda: vida.load("glider").advance(1.5), "turns must be a whole number"),
    (lambda: vida.load("glider").run(5, every=0), "every"),
    (lambda: vida.load("glider").genotypes(), "no genes"),
    (lambda: vida.load("glider").save("a.xyz"), "xyz"),
    (lambda: vida.load("glider").save("a.rle", theme="light"), "only for .png"),
    (lambda: vida.load("glider").image(them="light"), "theme"),
    (lambda: vida.load("glider").image(scale=1000), "scale"),
    (lambda: vida.Game(preset=1).advance(5, until="cycle"), "sites"),
])
def test_wrong_input_is_an_input_error_that_names_it(call, message):
    with pytest.raises(vida.InputError, match=message) as raised:
        call()
    assert isinstance(raised.value, ValueError) and "--" not in str(raised.value)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_the_language_can_be_spanish():
    english = vida.load("glider", size=(8, 8)).image()
    vida.set_language("es")
    try:
        assert not np.array_equal(vida.load("glider", size=(8, 8)).image(), english)
    finally:
        vida.set_language("en")


def test_everything_public_has_a_docstring():
    members = [getattr(vida, name) for name in vida.__all__]
    members += [member for name, member in vars(vida.Game).items() if not name.startswith("_")]
    assert [member for member in members if not (inspect.getdoc(member) or "").endswith((".", ")"))] == []
