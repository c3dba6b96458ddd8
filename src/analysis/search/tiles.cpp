#include "analysis/search/tiles.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>

namespace vida {
namespace {

constexpr int kTileSide = TileBoard::kSide;
/// The tiles along each edge in which cells may not be added, and those in which they end the play.
constexpr int kBarredTiles = 3;
constexpr int kEdgeTiles = 5;
constexpr int kWidestLoneRange = 6;

Word strips_of(const TileRange& range) { return TileRange{0, 0, range.first_strip, range.last_strip}.rows(); }

}  // namespace

Tiles::Tiles(const GridRule& rule) : rule_(rule) {
  constexpr std::size_t kBoardRows = TileBoard::kStripRows * TileBoard::kTiles;
  // The gap keeps the two batches from being a multiple of 4096 bytes apart, which processors take for an overlap.
  constexpr std::size_t kGap = 512;
  memory_.resize(kBoardRows + 2 * TileBoard::kBatchRows + 4 * kGap);
  void* start = memory_.data();
  std::size_t room = memory_.size() * sizeof(std::uint32_t);
  board_.rows = static_cast<std::uint32_t*>(std::align(64, 1, start, room));
  board_.batches[0] = board_.rows + kBoardRows + kGap;
  board_.batches[1] = board_.batches[0] + TileBoard::kBatchRows + kGap;
}

template <class Visit>
void Tiles::for_each_tile(const TileRange& range, const Visit& visit) const {
  for_each_bit(board_.used_strips & strips_of(range), 0, [&](std::int64_t strip) {
    for_each_bit(board_.occupied[strip] & range.rows(), 0, [&](std::int64_t row) {
      visit(static_cast<int>(strip), static_cast<int>(row),
            board_.tile(static_cast<int>(strip), static_cast<int>(row)));
    });
  });
}

void Tiles::wake_around(const TileRange& range) {
  const TileRange wider{range.first_strip - 1, range.last_strip + 1, range.first_row - 1, range.last_row + 1};
  for (int strip = wider.first_strip; strip <= wider.last_strip; ++strip) board_.awake[strip] |= wider.rows();
  board_.awake_strips |= strips_of(wider);
}

bool Tiles::add(const Points& cells) {
  const Span span = span_of(cells);
  if (std::min(span.low.row, span.low.column) < kBarredTiles * kTileSide ||
      std::max(span.high.row, span.high.column) >= kCells - kBarredTiles * kTileSide) {
    return false;
  }
  for (const Point cell : cells) {
    const int strip = cell.column / kTileSide;
    board_.tile(strip, 0)[cell.row] |= 1U << (cell.column % kTileSide + TileBoard::kHalo);
    board_.occupied[strip] |= bit_of(cell.row / kTileSide);
  }
  const auto tile = [](std::int32_t cell) { return cell / kTileSide; };
  const TileRange range{tile(span.low.column), tile(span.high.column), tile(span.low.row), tile(span.high.row)};
  board_.used_strips |= strips_of(range);
  wake_around(range);
  return true;
}

void Tiles::play() {
  for (int turn = 0; turn < kTurns && !asleep(); turn += TileBoard::kHalo) rule_.play_tiles(rule_, board_);
}

void Tiles::clear(const TileRange& range) {
  for_each_tile(range, [&](int strip, int row, std::uint32_t* rows) {
    std::fill_n(rows, kTileSide, 0);
    board_.occupied[strip] &= ~bit_of(row);
  });
  if (strips_of(range) != ~Word{0}) return;
  board_.awake.fill(0);
  board_.awake_strips = board_.used_strips = 0;
}

void Tiles::read(Points& cells, const TileRange& range) const {
  cells.clear();
  const Word strips = board_.used_strips & strips_of(range);
  Word rows_in_use = 0;
  for_each_bit(strips, 0, [&](std::int64_t strip) { rows_in_use |= board_.occupied[strip]; });
  for_each_bit(rows_in_use & range.rows(), 0, [&](std::int64_t tile_row) {
    // For each row of cells, the strips that have any in it.
    std::array<Word, kTileSide> in_row{};
    const auto first_row = static_cast<int>(tile_row) * kTileSide;
    for_each_bit(strips, 0, [&](std::int64_t strip) {
      if ((board_.occupied[strip] & bit_of(tile_row)) == 0) return;
      const std::uint32_t* rows = board_.tile(static_cast<int>(strip), 0) + first_row;
      for (int i = 0; i < kTileSide; ++i) in_row[i] |= Word{rows[i] != 0} << strip;
    });
    for (int row = first_row; row < first_row + kTileSide; ++row) {
      for_each_bit(in_row[row - first_row], 0, [&](std::int64_t strip) {
        for_each_bit(board_.tile(static_cast<int>(strip), 0)[row] >> TileBoard::kHalo, 0, [&](std::int64_t column) {
          cells.push_back({0, row, static_cast<std::int32_t>(strip * kTileSide + column)});
        });
      });
    }
  });
}

bool Tiles::occupied(const TileRange& range) const {
  Word rows = 0;
  for_each_bit(board_.used_strips & strips_of(range), 0, [&](std::int64_t strip) { rows |= board_.occupied[strip]; });
  return (rows & range.rows()) != 0;
}

bool Tiles::near_edge() const {
  const Word inner = TileRange{0, 0, kEdgeTiles, TileBoard::kTiles - 1 - kEdgeTiles}.rows();
  Word used = 0;
  for_each_bit(board_.used_strips, 0, [&](std::int64_t strip) {
    used |= board_.occupied[strip] | Word{board_.occupied[strip] != 0} << strip;
  });
  return (used & ~inner) != 0;
}

std::uint64_t Tiles::alive(const TileRange& range) const {
  std::uint64_t all = 0;
  for_each_tile(range, [&](int, int, const std::uint32_t* rows) { all += rule_.count_rows(rows, kTileSide); });
  return all;
}

std::uint64_t Tiles::awake_hash() const {
  std::uint64_t hash = 1;
  for_each_bit(board_.awake_strips, 0, [&](std::int64_t strip) {
    for_each_bit(board_.awake[strip] & board_.occupied[strip], 0, [&](std::int64_t row) {
      std::array<Word, kTileSide / 2> words;
      std::memcpy(words.data(), board_.tile(static_cast<int>(strip), static_cast<int>(row)), sizeof words);
      auto tile = static_cast<Word>(strip * TileBoard::kTiles + row);
      for (const Word word : words) tile = std::rotl(tile, 7) + word;
      hash = (hash ^ tile) * 0x9E3779B97F4A7C15;
    });
  });
  return hash;
}

bool Tiles::grow_until_alone(TileRange& range) const {
  while (std::max(range.last_strip - range.first_strip, range.last_row - range.first_row) < kWidestLoneRange) {
    const Word around = range.rows() << 1 | range.rows() | range.rows() >> 1;
    Word rows = 0;
    Word strips = 0;
    for (int strip = range.first_strip - 1; strip <= range.last_strip + 1; ++strip) {
      const Word found = board_.occupied[strip] & around;
      if ((found & ~board_.awake[strip]) != 0) return false;
      rows |= found;
      strips |= Word{found != 0} << strip;
    }
    if ((rows & ~range.rows()) == 0 && (strips & ~strips_of(range)) == 0) return true;
    range = {std::countr_zero(strips), 63 - std::countl_zero(strips), std::countr_zero(rows),
             63 - std::countl_zero(rows)};
  }
  return false;
}

void Tiles::find_lone_ranges(std::vector<TileRange>& ranges) const {
  ranges.clear();
  for_each_bit(board_.awake_strips, 0, [&](std::int64_t index) {
    const auto strip = static_cast<int>(index);
    const Word here = board_.occupied[strip];
    const Word west = board_.occupied[strip - 1];
    // Each range is grown from the first tile of its first strip.
    for_each_bit(board_.awake[strip] & here & ~(here << 1 | west << 1 | west | west >> 1), 0, [&](std::int64_t row) {
      TileRange range{strip, strip, static_cast<int>(row), static_cast<int>(row)};
      if (!grow_until_alone(range) || range.first_strip != strip) return;
      if (std::countr_zero(here & range.rows()) == row) ranges.push_back(range);
    });
  });
}

}  // namespace vida
