"""Saved games through the real program, and their format as docs/saved-games.md gives it."""

import csv
import ctypes
import ctypes.util
import io
import itertools
import json
import pathlib
import struct

import pytest

DATA = pathlib.Path(__file__).resolve().parents[1] / "data" / "saved"
KEPT = sorted(path.stem for path in DATA.glob("*.vida"))


def read(name):
    return pathlib.Path(name).read_bytes()


def test_60_turns_and_40_more_are_100(vida):
    vida("run", "--preset", 2, "--turns", 100, "--out", "whole.vida", "--stats", "whole.csv")
    vida("run", "--preset", 2, "--turns", 60, "--out", "parts.vida", "--stats", "parts.csv")
    vida("run", "parts.vida", "--turns", 40, "--out", "parts.vida", "--stats", "parts.csv")
    assert read("parts.vida") == read("whole.vida")
    assert read("parts.csv") == read("whole.csv")


@pytest.mark.parametrize("version", [1, 2])
def test_there_are_saves_of_each_version(version):
    assert [read(DATA / f"{name}.vida")[8] for name in KEPT].count(version) >= 3


@pytest.mark.parametrize("name", KEPT)
def test_a_kept_save_still_is_its_scenario_after_5_turns(vida, name):
    saved = vida("run", DATA / f"{name}.vida", "--turns", 3, "--json", "--out", "saved.csv").stdout
    played = vida("run", DATA / f"{name}.toml", "--turns", 8, "--json", "--out", "played.csv").stdout
    assert json.loads(saved) == json.loads(played)
    assert read("saved.csv") == read("played.csv")


def test_it_is_known_by_content_also_on_standard_input(vida):
    vida("run", "--turns", 7, "--out", "a.vida")
    summary = vida("run", "-", "--turns", 1, "--json", input=read("a.vida")).stdout
    assert json.loads(summary)["figures"]["turn"] == 8


@pytest.mark.parametrize("flag", ["--size 9x9", "--rule Life", "--seed 1", "--density 1", "--count 1", "--preset 1",
                                  "--inheritance none", "--sites portal=0", "--set genes.mutation=1",
                                  "--edges walls", "--place block@1,1"])
def test_it_refuses_what_would_change_the_game(vida, flag):
    assert flag.split()[0] in vida("run", DATA / f"{KEPT[0]}.vida", *flag.split(), status=2).stderr


@pytest.mark.parametrize("spoil, words", [
    (lambda whole: whole[:3], "cut short"),
    (lambda whole: whole[:-1], "cut short"),
    (lambda whole: b"x" + whole[1:], "damaged"),
    (lambda whole: whole.replace(b"\r\n", b"\n"), "damaged"),
    (lambda whole: whole[:50] + whole[51:], "damaged"),
    (lambda whole: whole[:8] + b"\2" + whole[9:], "damaged"),
    (lambda whole: whole[:8] + b"\3" + whole[9:], "newer version"),
])
def test_a_spoilt_one_is_refused_by_name(vida, spoil, words):
    pathlib.Path("a.vida").write_bytes(spoil(read(DATA / f"{KEPT[0]}.vida")))
    error = vida("run", "a.vida", status=2).stderr
    assert error.startswith("vida: a.vida: the saved game is") and words in error


def chunks_of(whole, version=1):
    zstd, xxhash = (ctypes.CDLL(ctypes.util.find_library(name)) for name in ("zstd", "xxhash"))
    size_t = ctypes.c_size_t
    xxhash.XXH64.restype = ctypes.c_uint64
    zstd.ZSTD_decompress.restype = size_t

    def checksum(data):
        return xxhash.XXH64(data, size_t(len(data)), ctypes.c_uint64(0))

    assert whole[:12] == b"\x89VIDA\r\n\x1a" + struct.pack("<I", version) and whole[-8:] == b"\x89ENDVIDA"
    count, index_checksum = struct.unpack("<QQ", whole[-24:-8])
    index = whole[-24 - 24 * count:-16]
    assert checksum(index) == index_checksum
    for offset, size, expected in struct.iter_unpack("<QQQ", index[:-8]):
        frame, content = whole[offset:offset + size], ctypes.create_string_buffer(2**20)
        assert checksum(frame) == expected
        yield content[:zstd.ZSTD_decompress(content, size_t(2**20), frame, size_t(size))]


def test_the_format_is_as_documented(vida):
    rows, columns, planes = 40, 1001, 20
    summary = vida("run", "--size", f"{rows}x{columns}x{planes}", "--rule", "B2/S3/C4F", "--seed", 5, "--count", 40000,
                   "--inheritance", "peak", "--sites", "portal=0.25", "--turns", 1, "--json", "--out", "a.vida",
                   "--out", "a.csv").stdout
    head, *board = chunks_of(read("a.vida"))
    figures = json.loads(summary)["figures"]
    fields = struct.unpack("<6Qi5Q" "3qIIiB" "QBi" "5d" "BBBQ" "BBQBQBBQQ" "B", head)
    assert fields[:4] == (1, figures["alive"], figures["born"], figures["died"])
    assert fields[12:] == (rows, columns, planes, 1 << 2, 1 << 3, 4, 1, 5, 3, 64, 0, 0, 0, 0.25, 0, 0, 0, 0, 0,
                           0, 1, 40000, 0, 0, 0, 0, 0, 0, 0)

    bit_bytes = (columns + 7) // 8
    rows_per_chunk = 2**20 // (bit_bytes + 4 * columns)
    assert len(board) == -(-rows * planes // rows_per_chunk) > 2
    cells, fading = [], 0
    for number in range(rows * planes):
        if number % rows_per_chunk == 0:
            chunk, at = board[number // rows_per_chunk], 0
        bits = int.from_bytes(chunk[at:at + bit_bytes], "little")
        fading += chunk[at + bit_bytes:at + bit_bytes + columns].count(1)
        at += bit_bytes + columns
        for column in (column for column in range(columns) if bits >> column & 1):
            cells.append(",".join(map(str, [number % rows + 1, column + 1, number // rows + 1, *chunk[at:at + 3]])))
            at += 3
    assert cells == read("a.csv").decode().split()[1:]
    assert fading == figures["died"]


@pytest.fixture
def without_edges(vida):
    """A soup's saved game after its head, and its live cells as a list gives them, counted from 0."""

    def save(size, *flags):
        vida("run", "--size", size, "--edges", "none", "--density", 0.3, "--seed", 5, "--turns", 20, *flags,
             "--out", "a.vida", "--out", "a.csv")
        head, *board = chunks_of(read("a.vida"), 2)
        assert struct.unpack("<BiB", head[-6:]) == (2, 0, 0)
        rows = [list(map(int, row)) for row in list(csv.reader(read("a.csv").decode().splitlines()))[1:]]
        assert min(row[0] for row in rows) < 0
        return io.BytesIO(b"".join(board)), {(row[0] - 1, row[1] - 1, row[2] - 1, *row[3:]) for row in rows}

    return save


def varying(stream):
    byte = stream.read(1)[0]
    return byte if byte < 128 else byte - 128 + 128 * varying(stream)


def u64(stream):
    return int.from_bytes(stream.read(8), "little")


@pytest.mark.parametrize("rows, columns, planes", [(30, 41, 1), (9, 12, 7)])
def test_the_tree_is_as_documented(without_edges, rows, columns, planes):
    stream, cells = without_edges(f"{rows}x{columns}x{planes}")
    side, depth = (8, 1) if planes == 1 else (4, 4)
    nodes = [{(bit // side % side, bit % side, bit // side**2) for bit in range(64) if leaf >> bit & 1}
             for leaf in [u64(stream) for _ in range(u64(stream))]]
    corners = list(itertools.product(range(min(depth, 2)), (0, 1), (0, 1)))
    for _ in range(stream.read(1)[0]):
        below, nodes, highest = [set(), *nodes], [], 0
        for _ in range(u64(stream) // len(corners)):
            nodes.append(set())
            for plane, row, column in corners:
                code = varying(stream)
                part = {0: 0, 1: highest + 1}.get(code, code - 1)
                highest = max(highest, part)
                nodes[-1] |= {(r + row * side, c + column * side, p + plane * side) for r, c, p in below[part]}
        side *= 2
    half = side // 2
    assert stream.read() == b"" and cells == {
        (r - half + rows // 2, c - half + columns // 2, p - half + planes // 2 if planes > 1 else 0)
        for r, c, p in nodes[-1]}


def test_the_runs_are_as_documented(without_edges):
    stream, cells = without_edges("9x12x7", "--rule", "B4/S3..5/C4", "--inheritance", "peak")

    def step():
        number = varying(stream)
        return number // 2 if number % 2 == 0 else -(number + 1) // 2

    found, ages = set(), set()
    plane = row = end = first_row = first_column = 0
    while length := stream.read(1)[0]:
        planes, rows, columns = step(), step(), step()
        plane += planes
        row = (first_row if planes else row) + rows
        column = (first_column if planes or rows else end) + columns
        first_row, first_column = row if planes else first_row, column if planes or rows else first_column
        end = column + length
        age = stream.read(1)[0]
        ages.add(age)
        if age == 0:
            genes = stream.read(3)
            found |= {(row, at, plane, *genes) for at in range(column, end)}
    assert stream.read() == b"" and found == cells and ages == {0, 1, 2}


def test_a_tree_of_very_many_cells_is_small_and_goes_on(vida):
    gun = ["gosper-gun", "--edges", "none", "--seed", 1]
    vida("run", *gun, "--turns", "2^50", "--out", "half.vida")
    assert len(read("half.vida")) < 20_000
    assert "memory" in vida("run", "half.vida", "--stepper", "dense", status=2).stderr
    vida("run", "half.vida", "--turns", "2^50", "--out", "parts.vida")
    vida("run", *gun, "--turns", "2^51", "--out", "whole.vida")
    assert read("parts.vida") == read("whole.vida")


def test_a_fork_starts_a_new_game_from_the_board(vida):
    vida("run", "--size", "20x30", "--density", 0.4, "--inheritance", "peak", "--seed", 1, "--turns", 9,
         "--out", "a.vida", "--out", "a.csv")
    changes = ["--rule", "HighLife", "--edges", "walls", "--turns", 5, "--json"]
    forked = vida("run", "a.vida", "--fork", *changes, "--out", "forked.csv").stdout
    fresh = vida("run", "a.csv", "--size", "20x30", "--inheritance", "peak", *changes, "--out", "fresh.csv").stdout
    assert json.loads(forked)["figures"] == json.loads(fresh)["figures"] and read("forked.csv") == read("fresh.csv")
