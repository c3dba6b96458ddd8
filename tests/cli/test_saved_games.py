"""Saved games through the real program, and their format as docs/saved-games.md gives it."""

import ctypes
import ctypes.util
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


def test_there_are_saves_of_version_1():
    assert [read(DATA / f"{name}.vida")[8] for name in KEPT].count(1) >= 3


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
                                  "--inheritance none", "--sites portal=0", "--set genes.mutation=1"])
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


def chunks_of(whole):
    zstd, xxhash = (ctypes.CDLL(ctypes.util.find_library(name)) for name in ("zstd", "xxhash"))
    size_t = ctypes.c_size_t
    xxhash.XXH64.restype = ctypes.c_uint64
    zstd.ZSTD_decompress.restype = size_t

    def checksum(data):
        return xxhash.XXH64(data, size_t(len(data)), ctypes.c_uint64(0))

    assert whole[:12] == b"\x89VIDA\r\n\x1a\1\0\0\0" and whole[-8:] == b"\x89ENDVIDA"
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
