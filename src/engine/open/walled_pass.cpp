#include "engine/open/walled_pass.h"

#include <algorithm>
#include <array>

#include "engine/dense/strips/strips.h"
#include "system/machine.h"

namespace vida {
namespace {

constexpr std::int64_t kSide = kFlatTile.rows;
/// Copying there and back takes as long as several turns on tiles.
constexpr std::uint64_t kFewestWalledTurns = 32;
constexpr std::uint64_t kMostWalledTurns = 256;
constexpr std::uint64_t kFewestWalledWords = 1 << 13;
/// The most that the board may have for each word that is awake.
constexpr std::uint64_t kMostWordsForOneAwake = 8;

/// The tiles and that many cells around them, with rows of whole vectors.
Box box_around(const TileMap& map, std::int64_t margin) {
  Box box;
  for (TileNumber number = 1; number < map.end(); ++number) {
    if (map.is_used(number)) box = box.joined({map[number].corner, kFlatTile});
  }
  if (box.shape.rows > kMaxSide / 2 || box.shape.columns > kMaxSide / 2) return Box::everywhere();
  return {box.corner - Position{margin, margin, 0},
          {box.shape.rows + 2 * margin, round_up(box.shape.columns + 2 * margin, 64 * kWidestVector), 1}};
}

void copy_from_tiles(const TileMap& map, Position corner, const Grid& board) {
  for (TileNumber number = 1; number < map.end(); ++number) {
    if (!map.is_used(number)) continue;
    Word* column = board.alive + board.layout.word_index(map[number].corner - corner);
    for (std::int64_t row = 0; row < kSide; ++row) column[row * board.layout.pitch] = map.alive(number)[row];
  }
}

void copy_to_tiles(const Grid& board, Position corner, TileMap& map, const std::function<void(TileNumber)>& edited) {
  Grid tile = map.blank_grid();
  // Adding a tile can fail, so all are added before any cell changes.
  for (const bool writing : {false, true}) {
    for (Position at; at.row < board.layout.rows; at.row += kSide) {
      for (at.column = 0; at.column < board.layout.shape.columns; at.column += kSide) {
        TileNumber number = map.find(corner + at);
        if (writing == (number == 0)) continue;
        std::array<Word, kSide> cells;
        const Word* column = board.alive + board.layout.word_index(at);
        for (std::int64_t row = 0; row < kSide; ++row) cells[row] = column[row * board.layout.pitch];
        if (std::equal(cells.begin(), cells.end(), map.alive(number))) continue;
        number = map.find_or_add(corner + at);
        if (!writing) continue;
        map.point_at(number, tile);
        std::copy(cells.begin(), cells.end(), tile.alive);
        edited(number);
      }
    }
  }
}

}  // namespace

std::span<const Tally> WalledPass::play(TileMap& map, const Scenario& scenario, const Kernels& kernels,
                                        const Pass& pass, std::uint64_t awake_words,
                                        const std::function<void(TileNumber)>& edited) {
  if (pass.most_turns < kFewestWalledTurns || awake_words < kFewestWalledWords || --turns_to_wait_ > 0) return {};
  turns_to_wait_ = kFewestWalledTurns;
  const std::uint64_t turns = std::min(pass.most_turns, kMostWalledTurns);
  const Box box = box_around(map, round_up(static_cast<std::int64_t>(turns), kSide));
  const std::uint64_t words = box.shape.cells() / 64;
  if (words > kMostWordsForOneAwake * awake_words || !Box::everywhere().contains(box)) return {};
  if (8 * sizeof(Word) * words > usable_memory()) return {};
  turns_to_wait_ = 0;

  Scenario walled(box.shape);
  walled.rule = scenario.rule;
  walled.edges = Edges::walls;
  const Layout layout(box.shape, walled.edges, slab_of(box.shape, 0, 1), staggered(box.shape.columns / 64));
  Storage board(layout, walled.rule.states, GridNeeds(walled, {}), false);
  board.expect_full(true);
  copy_from_tiles(map, box.corner, board);
  const Plan plan(walled, layout, kernels.strips.lanes);
  const SiteMap sites(walled, 0);
  Strips strips(board, kernels, nullptr);
  strips.wake_all();
  tallies_.clear();
  for (Pass left = pass; (left.most_turns = turns - tallies_.size()) > 0;) {
    for (const Tally& tally : strips.play({plan, board, sites, pass.first_turn + tallies_.size()}, left)) {
      left.alive += tally.changes.born - tally.changes.died;
      tallies_.push_back(tally);
    }
  }
  copy_to_tiles(board, box.corner, map, edited);
  return tallies_;
}

}  // namespace vida
