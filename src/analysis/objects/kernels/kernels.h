// The vector code for small patterns of two states. It counts no births and knows no genes, sites or threads.
#pragma once

#include <array>
#include <cstdint>

#include "circuits/circuit.h"
#include "model/neighbourhood.h"
#include "vida/rule.h"

namespace vida {

/// Cells are one string of bits, row after row and plane after plane, so each neighbour is a fixed distance away.
struct Strides {
  std::int64_t row = 0;    ///< In bytes: 2, 4 or a multiple of 8.
  std::int64_t plane = 0;  ///< 0 if flat.
};

/// What a kernel may touch before and after its bytes, besides their neighbours.
constexpr std::int64_t kGridSlack = 2 * 8 * kWidestVector;

struct GridRule;

/// Plays a turn of that many bytes. In 3D, `scratch` has 4 * (bytes + 2 * strides.row + kGridSlack) bytes.
using GridTurn = void (*)(const GridRule& rule, const std::uint8_t* from, std::uint8_t* to, std::int64_t bytes,
                          Strides strides, std::uint8_t* scratch);

struct GridSummary {
  std::uint64_t alive = 0;
  std::uint64_t hash = 0;
  bool on_rim = false;
};

/// A flat board in tiles of 24x24 cells. A row of a tile is bits 4 to 27 of a 32-bit number, and a column of tiles, a
/// strip, is an array of those. With 4 cells from each neighbour, a tile can play 4 turns alone:
///
///     bit    0   4                       28  32
///            wwww cccccccccccccccccccccccc eeee     = west >> 24 | centre | east << 24
///
/// Bit r of a strip's mask stands for its tile r.
struct TileBoard {
  static constexpr int kSide = 24;
  static constexpr int kHalo = 4;
  static constexpr int kTiles = 64;
  static constexpr int kStripRows = kSide * kTiles + 16;
  static constexpr std::uint32_t kInnerBits = ((1U << kSide) - 1) << kHalo;
  /// The rows that a batch can hold. Each of the two has kGridSlack bytes before and after it.
  static constexpr int kBatchRows = (kSide + 2 * kHalo) * kTiles * kTiles;

  std::uint32_t* rows = nullptr;
  std::array<std::uint32_t*, 2> batches{};
  /// A tile sleeps while the cells in and around it are as they were 4 turns before.
  std::array<std::uint64_t, kTiles> awake{};
  std::array<std::uint64_t, kTiles> occupied{};
  std::uint64_t awake_strips = 0;
  std::uint64_t used_strips = 0;  ///< At least those with live cells.
  std::uint64_t rows_played = 0;

  std::uint32_t* tile(int strip, int index) const { return rows + strip * kStripRows + index * kSide; }
};

/// A rule with its kernels.
struct GridRule {
  GridRule(const Rule& rule, bool flat);

  Circuit circuit;
  Rule rule;
  bool flat;
  Offsets offsets;
  GridTurn turn = nullptr;
  /// Of the words from `first` up to `end`. The rim is a mask of the same layout.
  GridSummary (*summarise)(const Word* cells, const Word* rim, std::int64_t first, std::int64_t end) = nullptr;
  /// Plays 4 turns. No tile on the board's edge may be awake.
  void (*play_tiles)(const GridRule& rule, TileBoard& board) = nullptr;
  /// The live cells in that many rows of a strip.
  std::uint64_t (*count_rows)(const std::uint32_t* rows, int count) = nullptr;
};

}  // namespace vida
