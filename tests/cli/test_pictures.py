"""Pictures of the planes and the cube, decoded with Pillow."""

import csv
import itertools
import os
import pathlib
import struct

import numpy as np
import pytest
from PIL import Image, ImageSequence

PAGE = (13, 17, 23)
DEAD = (26, 32, 44)
LIVE = (236, 242, 250)
NEWBORN = (96, 230, 140)
DIED = (240, 96, 96)
INERT = (122, 130, 144)
SITES = {"contaminated": (255, 112, 67), "poisoned": (214, 102, 255), "fertile": (74, 222, 128),
         "portal": (56, 200, 255), "radioactive": (255, 221, 51)}
SOUP = ("--seed", 5, "--density", 0.3, "--inheritance", "crossover")
STILL_3D = "B26/S0..26"


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB")).astype(int)


def frames(path):
    with Image.open(path) as image:
        return [np.asarray(frame.convert("RGB")).astype(int) for frame in ImageSequence.Iterator(image)]


def having(image, colour):
    return (image == colour).all(axis=-1)


def site_of(square):
    """The kind whose colour tints the corner of a cell's square, if any does."""
    for kind, colour in SITES.items():
        if any(np.abs(square[0, 0] - DEAD - share * np.subtract(colour, DEAD)).max() < 1 for share in (0.1, 0.75)):
            return kind


def listed_cells(path):
    """From (row, column, plane), counted from 1, to genes."""
    with open(path) as file:
        return {tuple(map(int, row[:3])): tuple(map(int, row[3:])) for row in list(csv.reader(file))[1:]}


def scenario(size, cells=(), inert=(), pinned=(), rule=None, inheritance="crossover", sites=""):
    pins = ", ".join(f'{{ at = {list(at)}, kind = "{kind}" }}' for at, kind in pinned)
    rule_line = f'rule = "{rule}"' if rule else ""
    pathlib.Path("game.toml").write_text(
        f'size = {list(size)}\nseed = 5\n{rule_line}\n[genes]\ninheritance = "{inheritance}"\n'
        f'[sites]\npinned = [{pins}]\n{sites}\n'
        f'[start]\ncells = {[list(cell) for cell in cells]}\ninert = {[list(at) for at in inert]}\n')
    return "game.toml"


@pytest.fixture
def draw(vida):
    def run(*arguments, turns=0):
        vida("run", *arguments, "--turns", turns, "--out", "drawn.bmp")
        return pixels("drawn.bmp")

    return run


@pytest.fixture
def squares(draw):
    """Cuts a picture into its cells' squares. They are found as the dead cells of an empty board of that size."""

    def cut(image, size, scale):
        rows, columns, planes = size
        empty = draw("--size", "x".join(map(str, size)), "--seed", 5, "--inheritance", "crossover", "--scale", scale)
        dead = having(empty, DEAD)
        corners = dead & ~np.roll(dead, 1, 0) & ~np.roll(dead, 1, 1) & np.roll(dead, (-3, -3), (0, 1))
        found = set(map(tuple, np.argwhere(corners)))
        tiles = sorted((y, x) for y, x in found if not {(y - scale, x), (y, x - scale)} & found
                       and (y + (rows - 1) * scale, x + (columns - 1) * scale) in found)
        assert len(tiles) == planes
        return {(row + 1, column + 1, plane + 1): image[y + row * scale:, x + column * scale:][:scale - 1, :scale - 1]
                for plane, (y, x) in enumerate(tiles) for row in range(rows) for column in range(columns)}

    return cut


def middle(square):
    return tuple(square[len(square) // 2, len(square) // 2])


def gene_box(image, channel):
    """The middle (x, y) of the pixels of the cube in which one of red, green and blue stands out."""
    others = np.delete(image, channel, axis=-1).max(axis=-1)
    found = np.argwhere(image[..., channel] > others + 50)
    return tuple(found.mean(axis=0)[::-1]) if len(found) else None


@pytest.mark.parametrize("columns", [70, 71, 72, 73])
def test_bmp_has_24_bits_and_the_same_pixels_as_png(vida, columns):
    vida("run", "--size", f"5x{columns}", *SOUP, "--turns", 1, "--scale", 7, "--out", "a.bmp", "--out", "a.png")
    data = pathlib.Path("a.bmp").read_bytes()
    magic, size, offset, width, height, bits, compression = struct.unpack_from("<2sI4xI4xii2xHI", data)
    assert (magic, size, bits, compression) == (b"BM", len(data), 24, 0)
    assert size - offset == (3 * width + 3) // 4 * 4 * height
    assert np.array_equal(pixels("a.bmp"), pixels("a.png"))


@pytest.mark.parametrize("scale", [6, 9, 16])
def test_each_live_cell_has_exactly_its_genes_in_its_place(draw, squares, scale):
    image = draw("--size", "7x67x5", *SOUP, "--sites", "fertile=0.2,radioactive=0.1", "--scale", scale,
                 "--out", "cells.csv", turns=2)
    cells = listed_cells("cells.csv")
    assert len(cells) > 200
    for at, square in squares(image, (7, 67, 5), scale).items():
        if at in cells:
            assert middle(square) == cells[at]
        elif not site_of(square):
            assert having(square, DEAD).all()


@pytest.mark.parametrize("scale", [6, 7, 10, 24])
def test_every_state_on_every_site_looks_different_whatever_the_genes(draw, squares, scale):
    awkward_genes = [DEAD, PAGE, INERT, (255, 255, 255), *SITES.values()]
    size = (6, len(awkward_genes) + 2, 1)
    image = draw(scenario(size, cells=[(row, column, 1, *genes) for row in range(1, 7)
                                       for column, genes in enumerate(awkward_genes, 3)],
                          inert=[(row, 2, 1) for row in range(1, 7)],
                          pinned=[((row, column, 1), kind) for row, kind in enumerate(SITES, 2)
                                  for column in range(1, size[1] + 1)]), "--scale", scale)
    found = squares(image, size, scale)
    assert len({square.tobytes() for square in found.values()}) == len(found)
    for row, kind in enumerate(SITES, 2):
        assert all(site_of(found[row, column, 1]) == kind for column in range(1, size[1] + 1))
        assert found[row, 1, 1].max() < 160, "a site is fainter than a cell"
    assert np.abs(found[1, 3, 1] - found[1, 1, 1]).max() > 100, "a cell of the background's colour stands out"


@pytest.mark.parametrize("scale", [6, 12])
@pytest.mark.parametrize("genes", [(200, 30, 90), (255, 255, 255), DEAD])
def test_a_portals_copy_is_marked(draw, squares, scale, genes):
    game = scenario((9, 12, 1), cells=[(3, column, 1, *genes) for column in (2, 3, 4)],
                    pinned=[((2, 3, 1), "portal")], sites="jump = [5, 6, 0]")
    found = squares(draw(game, "--scale", scale, turns=1), (9, 12, 1), scale)
    copy, newborn = found[7, 9, 1], found[4, 3, 1]
    assert middle(copy) == middle(newborn) == genes
    assert np.abs(copy - newborn).max() > 60


def test_an_arrow_leads_from_a_portal_to_its_copy(draw):
    game = scenario((9, 20, 1), cells=[(3, column, 1, 200, 0, 0) for column in (2, 3, 4)],
                    pinned=[((2, 3, 1), "portal")], sites="jump = [0, 14, 0]")
    image = draw(game, "--scale", 10, "--no-caption", turns=1)
    rows, columns = np.nonzero((image[..., 2] > image[..., 0] + 60)[:, 30:])
    assert set(rows) <= set(range(10, 20)) and set(columns + 30) >= set(range(30, 158)) and columns.max() + 30 < 162


@pytest.mark.parametrize("theme, genes", [("dark", DEAD), ("dark", (0, 0, 90)), ("light", (250, 250, 250))])
@pytest.mark.parametrize("view", [("--scale", 1), ("--scale", 4), ("--scale", 12), ("--image-size", 64)])
def test_genes_of_the_boards_colour_show(draw, theme, genes, view):
    block = [(row, column, 1, *genes) for row in (1, 2) for column in (1, 2)]
    image = draw(scenario((100, 100, 1), cells=block), "--theme", theme, "--no-caption", *view)
    assert np.abs(image[0, 0] - image[-2, -2]).max() > 40


def test_changes_are_marked(draw):
    blinker = scenario((5, 5, 1), cells=[(3, 2), (3, 3), (3, 4)], inheritance="none")
    image = draw(blinker, "--mark", "changes", "--scale", 12, "--no-caption", turns=1)

    def holding(colour):
        return {(row // 12 + 1, column // 12 + 1) for row, column in np.argwhere(having(image, colour))}

    assert (holding(NEWBORN), holding(LIVE), holding(DIED)) == ({(2, 3), (4, 3)}, {(3, 3)}, {(3, 2), (3, 4)})


@pytest.mark.parametrize("edges", ["wrap", "walls", "none"])
def test_a_region_without_a_caption_is_its_cells_alone(draw, edges):
    first = -6 if edges == "none" else 3
    image = draw("--size", "20x70", *SOUP, "--edges", edges, "--region", f"{first}..18,{first}..69", "--scale", 3,
                 "--no-caption", "--out", "cells.csv", turns=9)
    expected = np.full((19 - first, 70 - first, 3), DEAD)
    for (row, column, _), genes in listed_cells("cells.csv").items():
        if first <= row <= 18 and first <= column <= 69:
            expected[row - first, column - first] = genes
    assert np.array_equal(image[1::3, 1::3], expected) and not having(expected[:5], DEAD).all()


@pytest.mark.parametrize("view", ["planes", "cube", "sections"])
def test_the_light_theme_has_a_white_page_and_dark_ink(draw, view):
    image = draw("glider-4555", "--theme", "light", "--view", view, "--image-size", 330)
    assert tuple(image[0, 0]) == (255, 255, 255) and image.mean() > 200 and image[:50].min() < 40


def test_rows_and_columns_are_numbered(draw):
    def margins(region):
        image = draw("--size", "90x90", "--region", region, "--scale", 20)
        y, x = np.argwhere(having(image, DEAD))[0]
        return image[y:y + 100, :x].tobytes(), image[y - 15:y, x:].tobytes()

    first, lower, further = margins("11..15,11..15"), margins("21..25,11..15"), margins("11..15,21..25")
    assert first[0] == further[0] != lower[0] and first[1] == lower[1] != further[1]


def test_a_large_3d_board_shows_cuts_through_its_cells_and_what_they_miss(draw):
    cells = [(5, 5, 5, 0, 200, 0), (15, 20, 25, 200, 0, 0), (25, 35, 45, 0, 200, 0)]
    image = draw(scenario((48, 48, 48), cells=cells))
    upper, lower = np.array_split(image[80:, image.shape[1] * 2 // 5:], 2)
    red, green = ([having(half, genes).sum() for half in (upper, lower)] for genes in [(200, 0, 0), (0, 200, 0)])
    assert red == [3 * 25, 3 * 25] and green == [0, 6 * 25]


def test_a_fading_cell_darkens_with_age_and_is_no_live_cell(draw, squares):
    def lone_cell(genes, turns):
        image = draw(scenario((5, 5, 1), cells=[(2, 2, 1, *genes)], rule="B3/S23/C5"), "--scale", 12, turns=turns)
        return squares(image, (5, 5, 1), 12)[2, 2, 1]

    ages = [lone_cell((9, 9, 9), turns) for turns in (1, 2, 3, 4)]
    brightness = [sum(middle(square)) for square in ages]
    assert brightness == sorted(set(brightness), reverse=True)
    assert having(ages[3], DEAD).all()
    assert np.abs(lone_cell(middle(ages[0]), 0) - ages[0]).max() > 100


def test_the_sites_shown_are_those_of_the_turn(draw, squares):
    def portals(turns):
        image = draw("--size", "20x20", "--seed", 5, "--inheritance", "crossover", "--sites", "portal=0.2",
                     "--scale", 8, turns=turns)
        return {at for at, square in squares(image, (20, 20, 1), 8).items() if site_of(square) == "portal"}

    start, first, second = portals(0), portals(1), portals(2)
    assert not start and 50 < len(first) < 110 and first != second


def test_one_plane_shows_its_cells_alone(draw):
    game = scenario((4, 4, 3), cells=[(1, 1, plane, 10 * plane, 200, 7) for plane in (1, 2, 3)])
    for shown in (1, 2, 3):
        image = draw(game, "--view", f"plane={shown}")
        assert [plane for plane in (1, 2, 3) if having(image, (10 * plane, 200, 7)).any()] == [shown]


def test_each_plane_has_a_label_of_its_own(draw):
    image = draw("--size", "2x12x12", "--scale", 5)
    dead = having(image, DEAD)
    corners = np.argwhere(dead & ~np.roll(dead, 1, 0) & ~np.roll(dead, 1, 1))[:12]
    labels = [image[y - 16:y, x:x + 30] for y, x in corners]
    assert len({label.tobytes() for label in labels}) == 12


def test_the_caption_and_legend_follow_the_turn_and_the_language(draw):
    block = scenario((4, 4, 1), cells=[(2, 2), (2, 3), (3, 2), (3, 3)], inheritance="none")
    start, later, spanish = draw(block), draw(block, turns=1000), draw(block, "--lang", "es")
    assert start.shape == later.shape
    assert 0 < np.argwhere(start != later)[:, 0].max() < 50
    assert (start[:50] != spanish[:50]).any() and (start[-40:] != spanish[-40:]).any()


def test_a_large_board_is_scaled_down_by_density(draw):
    def brightness(density):
        image = draw("--size", "1000x1000", "--seed", 1, "--density", density, "--image-size", 100)
        y, x = np.array(image.shape[:2]) // 2
        patch = image[y - 20:y + 20, x - 20:x + 20, 1]
        assert patch.std() < 20, "sampled cells would be black or white"
        return patch.mean()

    assert brightness(0.1) + 30 < brightness(0.4) < brightness(0.9) - 30


@pytest.mark.parametrize("size, view", [((2001, 2003, 1), "planes"), ((30, 30, 3000), "planes"),
                                        ((150, 151, 149), "cube")])
def test_scaling_down_drops_no_cell(draw, size, view):
    for corner in [(1, 1, 1), size]:
        image = draw(scenario(size, cells=[(*corner, 255, 0, 0)]), "--view", view, "--image-size", 200)
        assert max(image.shape) < 500
        assert (image[..., 0] > image[..., 1] + 25).any()


def test_the_cube_has_rows_down_columns_across_and_plane_1_in_front(draw):
    game = scenario((9, 9, 9), cells=[(1, 1, 1, 255, 0, 0), (9, 1, 1, 0, 255, 0), (1, 9, 9, 0, 0, 255)])

    def places(angle):
        image = draw(game, "--view", "cube", "--image-size", 300, "--angle", angle)
        assert image.shape == (300, 300, 3)
        return [gene_box(image, channel) for channel in range(3)]

    red, green, blue = places("0,0")
    assert abs(red[0] - green[0]) < 2 and green[1] > red[1] + 80 and blue[0] > red[0] + 80
    red, _, blue = places("90,0")
    assert blue[0] > red[0] + 80, "from the right, plane 1 is on the left"
    red, _, blue = places("180,0")
    assert blue[0] < red[0] - 80
    red, _, blue = places("0,90")
    assert blue[1] < red[1] - 80, "from above, plane 1 is at the bottom"


def test_a_near_cell_hides_a_far_one(draw):
    game = scenario((3, 3, 3), cells=[(2, 2, 1, 255, 0, 0), (2, 2, 3, 0, 0, 255)])
    for angle, seen in [("0,0", [True, False]), ("180,0", [False, True]), ("90,0", [True, True])]:
        image = draw(game, "--view", "cube", "--image-size", 128, "--angle", angle)
        assert [gene_box(image, channel) is not None for channel in (0, 2)] == seen


def test_a_voxel_has_three_lit_faces_and_smooth_edges(draw):
    image = draw(scenario((3, 3, 3), cells=[(2, 2, 2, 220, 0, 0)]), "--view", "cube", "--image-size", 400)
    reds = image[..., 0][image[..., 0] > image[..., 1] + 10]
    shades, areas = np.unique(reds, return_counts=True)
    faces = shades[areas > 1000]
    assert len(faces) == 3 and np.diff(faces).min() > 25
    assert len(shades[shades < faces[0] * 0.7]) >= 4, "the outline blends into the background"


def test_a_wall_darkens_the_floor_at_its_foot(draw):
    def floor_shades(wall):
        floor = [(3, column, plane, 220, 0, 0) for column in (1, 2, 3) for plane in (1, 2)]
        image = draw(scenario((3, 3, 3), cells=floor + wall), "--view", "cube", "--image-size", 300, "--angle", "0,90")
        line = image[:, 150]
        return line[line[:, 0] > line[:, 2] + 60, 0]

    open_floor = floor_shades([])
    walled = floor_shades([(2, column, 3, 0, 0, 220) for column in (1, 2, 3)])
    assert walled[5] < 0.8 * open_floor[5] and walled[-10] > 0.9 * open_floor[-10]


@pytest.mark.parametrize("cut", ["corner", "wedge", "half"])
def test_a_cut_is_outlined_and_named(draw, cut):
    whole, opened = (draw("--size", "8x8x8", "--view", "cube", "--image-size", 400, "--cut", c) for c in ("none", cut))
    assert (opened[80:].min(axis=-1) > 190).sum() > (whole[80:].min(axis=-1) > 190).sum() + 300
    assert (whole[35:55] != opened[35:55]).any()


def test_a_board_without_edges_is_framed_around_its_cells(draw):
    framed, given = draw("glider", turns=8), draw("glider", "--size", "259x259", turns=8)
    assert framed.shape[1] < 500 < given.shape[1]
    assert having(framed, LIVE).sum() > 5 * 28 * 28 > 5 * having(given, LIVE).sum()
    assert having(draw("diehard", turns=140), DEAD).sum() > 500_000


@pytest.mark.parametrize("view", ["planes", "cube", "plane=34"])
def test_a_framed_3d_pattern_is_no_speck(draw, view):
    image = draw("glider-4555", "--view", view, "--set", "start.genes=[255,0,0]")
    assert (image[..., 0] > image[..., 1] + 80).mean() > 0.005


def test_a_gun_is_drawn_after_2_to_the_40_turns(draw):
    image = draw("gosper-gun", "--no-caption", turns="2^40")
    rows, columns = np.nonzero(~having(image, DEAD))
    assert 300 < len(set(rows)) < 1400 and np.ptp(rows - columns) <= 2 and image.max() > 150


def test_an_animation_and_a_series_keep_one_frame_around_the_whole_path(vida):
    vida("run", "glider", "--turns", 60, "--every", 20, "--scale", 16, "--out", "a.gif", "--out", "t{turn}.png")
    series = [pixels(path) for path in sorted(pathlib.Path().glob("t*.png"))]
    assert len(series) == 4 and all((a == b).all() for a, b in zip(series, frames("a.gif"), strict=True))
    assert len({having(image, LIVE).sum() for image in series}) == 1 and series[0].shape[1] < 600
    assert set(np.diff([np.argwhere(having(image, LIVE))[0][0] for image in series])) == {5 * 16}


@pytest.mark.parametrize("board", [(), ("--size", "20x20")])
def test_a_followed_glider_stands_still(vida, board):
    vida("run", "glider", *board, "--turns", 120, "--every", 8, "--follow", "--no-caption", "--out", "a.gif")
    shown = frames("a.gif")
    assert len(shown) == 16 and having(shown[0], LIVE).mean() > 0.02 and (np.array(shown) == shown[0]).all()


def test_a_gif_starts_at_a_later_turn(vida, draw):
    game = ("--size", "12x12", "--seed", 3, "--density", 0.4, "--scale", 4)
    vida("run", *game, "--turns", 9, "--from-turn", 6, "--out", "a.gif")
    assert np.array_equal(frames("a.gif"), [draw(*game, turns=turns) for turns in (6, 7, 8, 9)])


def test_an_orbit_goes_once_around_the_last_board(vida, draw):
    game = ("glider-4555", "--image-size", 160, "--set", "start.genes=[255,0,0]")
    vida("run", *game, "--turns", 3, "--orbit", 4, "--out", "a.gif")
    stills = [draw(*game, "--view", "cube", "--angle", angle, turns=3) for angle in (35, 125, 215, 305)]
    assert np.abs(np.array(frames("a.gif")) - stills).max() < 16 and np.abs(stills[0] - stills[1]).max() > 100


def test_a_run_without_a_known_end_is_not_played_twice(vida):
    vida("run", "blinker", "--turns", 10**12, "--every", 10**6, "--until", "cycle", "--out", "a.gif")
    assert frames("a.gif")[0].shape[1] < 500


@pytest.mark.parametrize("cut, opened", [("none", False), ("corner", True), ("wedge", True), ("half", True)])
def test_a_cut_shows_the_inside(draw, cut, opened):
    cells = [(*at, *((0, 255, 0) if all(2 < part < 7 for part in at) else (255, 0, 0)))
             for at in itertools.product(range(1, 9), repeat=3)]
    image = draw(scenario((8, 8, 8), cells=cells), "--view", "cube", "--image-size", 200, "--cut", cut)
    assert (gene_box(image, 1) is not None) == opened


@pytest.mark.parametrize("angle", ["0,0", "35,25", "45,-35.26", "-90,90"])
def test_a_solid_board_has_no_cracks(draw, angle):
    image = draw("--size", "21x20x19", "--density", 1, "--view", "cube", "--image-size", 299, "--angle", angle)
    assert image[110:210, 100:200].max(axis=-1).min() > 80


def test_the_cube_colours_cells_by_position_and_fading_ones_by_age(draw):
    def colour(at, turns):
        game = scenario((5, 5, 5), cells=[at], rule="B4/S4/C5", inheritance="none")
        image = draw(game, "--view", "cube", "--image-size", 200, turns=turns)
        return image[np.ptp(image, axis=-1) > 40].mean(axis=0)

    assert np.abs(colour((1, 1, 1), 0) - colour((5, 5, 5), 0)).max() > 60
    young, old = colour((3, 3, 3), 1), colour((3, 3, 3), 3)
    assert young[0] > young[2] + 80 and young.sum() > old.sum() + 100


def test_both_has_the_cube_on_the_left_of_the_planes(draw):
    genes = (0, 200, 0)
    image = draw(scenario((4, 4, 4), cells=[(2, 2, 2, *genes)]), "--view", "both")
    exact = having(image, genes)
    shaded = (image[..., 1] > image[..., 0] + 50) & ~exact
    assert np.argwhere(shaded)[:, 1].max() < np.argwhere(exact)[:, 1].min()
    flat = ("--size", "5x5", *SOUP, "--scale", 9)
    assert np.array_equal(draw(*flat, "--view", "both"), draw(*flat))


def test_pictures_do_not_depend_on_the_threads(draw):
    one, three = (draw("--size", "40x40x40", *SOUP, "--view", "both", "--image-size", 300, "--threads", threads)
                  for threads in (1, 3))
    assert np.array_equal(one, three)


@pytest.mark.parametrize("size", ["1x1", "1x1x2", "1x3000", "3000x1", "1x1x3000", "2x300x2"])
@pytest.mark.parametrize("view", ["both", "cube"])
def test_odd_shapes_fit_the_smallest_image(draw, size, view):
    image = draw("--size", size, "--density", 1, "--view", view, "--image-size", 64)
    assert max(image.shape) < 500 and not having(image[25:-5], PAGE).all()


@pytest.mark.parametrize("game", [("--size", "12x12", "--seed", 3, "--density", 0.4),
                                  ("--size", "12x12", *SOUP), ("--size", "4x4", "--rule", "B0/S"),
                                  ("--size", "150x150", "--seed", 3, "--density", 0.4),
                                  ("--size", "3x3", "--no-caption")])
def test_a_gif_of_few_colours_equals_the_pictures_of_its_turns(vida, game):
    vida("run", *game, "--turns", 12, "--scale", 4, "--fps", 30, "--out", "a.gif", "--out", "{turn}.png")
    stills = [pixels(path) for path in sorted(pathlib.Path().glob("*.png"), key=lambda path: int(path.stem))]
    assert len(stills) == 13
    assert np.array_equal(frames("a.gif"), stills)
    with Image.open("a.gif") as image:
        assert image.info["loop"] == 0
        assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(image)) == 430


@pytest.mark.parametrize("cells, mean_error, worst_error", [(300, 4, 24), (5000, 10, 44)])
def test_a_gif_of_many_genes_has_close_and_steady_colours(vida, cells, mean_error, worst_error):
    vida("run", "--size", "100x100", "--seed", 1, "--count", cells, "--inheritance", "crossover", "--rule",
         "B3/S012345678", "--turns", 5, "--scale", 4, "--out", "a.gif", "--out", "{turn}.png")
    shown = np.array(frames("a.gif"))
    true = np.array([pixels(path) for path in sorted(pathlib.Path().glob("*.png"))])
    error = np.abs(shown - true)
    background = having(true, DEAD) | having(true, PAGE)
    assert error[background].max() == 0
    assert error[~background].mean() < mean_error and error.max() < worst_error
    unchanged = (true[1:] == true[:-1]).all(axis=-1)
    assert np.array_equal(shown[1:][unchanged], shown[:-1][unchanged])


def test_a_spin_turns_the_camera_with_each_frame(vida, draw):
    game = scenario((5, 5, 5), cells=[(1, 1, 1, 255, 0, 0), (4, 2, 5, 0, 255, 0)], rule=STILL_3D)
    cube = (game, "--view", "cube", "--image-size", 160)
    vida("run", *cube, "--turns", 4, "--every", 2, "--angle", "10,20", "--spin", 40, "--out", "a.gif")
    shown = frames("a.gif")
    assert len(shown) == 3
    for number, frame in enumerate(shown):
        assert np.abs(frame - draw(*cube, "--angle", f"{10 + 40 * number},20", turns=2 * number)).max() < 12


def test_a_spinning_box_leaves_no_trail_on_the_background(vida):
    vida("run", "--size", "24x24x24", *SOUP, "--set", "start.box=[14,14,14]", "--turns", 5, "--view", "cube",
         "--image-size", 320, "--spin", 2, "--out", "a.gif", "--out", "{turn}.png")
    true = pixels(max(pathlib.Path().glob("*.png")))
    assert having(frames("a.gif")[-1], PAGE)[having(true, PAGE)].all()


@pytest.mark.no_sanitizer
def test_a_gifs_memory_does_not_grow_with_its_frames(program):
    def peak_kilobytes(turns):
        arguments = f"vida run --size 96x96 --seed 1 --density 0.4 --scale 2 --turns {turns} --quiet --out a.gif"
        _, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, program, arguments.split()), 0)
        assert status == 0
        return usage.ru_maxrss

    assert peak_kilobytes(800) < peak_kilobytes(20) + 10_000


@pytest.mark.parametrize("flags, words", [
    ("--view cuve", ["--view", 'did you mean "cube"']),
    ("--view plane", ["plane=3"]),
    ("--view plane=0", ["counted from 1"]),
    ("--view plane=5", ["--view", "plane 5", "1 to 4"]),
    ("--scale 0", ["--scale", "256"]),
    ("--scale 200", ["--scale", "too large", "use 1"]),
    ("--view cube --scale 200", ["--scale", "too large", "use 19 or less"]),
    ("--view cube --image-size 100000", ["--image-size", "8"]),
    ("--angle 10,95", ["--angle", "-90 to 90"]),
    ("--angle 1,2,3", ["--angle"]),
    ("--angle nan", ["--angle"]),
    ("--cut top", ["--cut", "corner"]),
    ("--spin fast", ["--spin"]),
    ("--theme white", ["--theme", "light"]),
    ("--mark births", ["--mark", "changes"]),
    ("--region 1..5", ["--region", "first..last"]),
    ("--region 5..1,1..5", ["--region", "first..last"]),
    ("--region 1..301,1..5", ["--region", "300x300x4"]),
    ("--region 1..5,1..5,0..2", ["--region", "300x300x4"]),
    ("--orbit 0", ["--orbit"]),
    ("--orbit 9 --view planes", ["--orbit", "cube"]),
    ("--from-turn soon", ["--from-turn"]),
    ("--fps 0", ["--fps", "50"]),
])
def test_wrong_options_are_refused_before_anything_is_written(vida, flags, words):
    done = vida("run", "--size", "300x300x4", *SOUP, *flags.split(), "--out", "a.png", "--stats", "a.csv", status=2)
    assert all(word in done.stderr for word in words), done.stderr
    assert not os.listdir()


def test_a_scale_that_cannot_work_at_all_says_to_leave_it_out(vida):
    done = vida("run", "--size", "1x40000", "--density", 0.5, "--scale", 1, "--out", "a.png", status=2)
    assert "--scale" in done.stderr and "leave it out" in done.stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("name", ["a.bmp", "a.png", "a.gif", "a.stl", "a.npy", "a.vti", "a.svg"])
@pytest.mark.parametrize("size", ["4x4", "600x600"])
def test_a_full_disk_is_an_error(vida, name, size):
    os.symlink("/dev/full", name)
    flag = "--plot" if name == "a.svg" else "--out"
    done = vida("run", "--size", size, *SOUP, "--turns", 3, "--scale", 1, flag, name, status=1)
    assert name in done.stderr
