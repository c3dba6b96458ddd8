#include "engine/open/tile_player.h"

#include <algorithm>
#include <cstring>

namespace vida {

TilePlayer::TilePlayer(TileMap& map, const Plan& plan, const Kernels& kernels, const TileKernels& tile_kernels)
    : map_(map),
      plan_(plan),
      kernels_(kernels),
      tile_kernels_(tile_kernels),
      tile_(map.blank_grid()),
      with_halo_(TileMap::halo_layout(map.shape().flat()), tile_.states),
      worker_(tile_.layout, plan),
      work_(new TileWork) {  // NOLINT(modernize-make-unique): that would clear it, which a small game would notice.
  if (!plan.scenario.has_genes()) return;
  const std::int64_t words = with_halo_.layout.planes * with_halo_.layout.plane_pitch;
  halo_bits_ = {2 * words, kWidestVector};
  with_halo_.alive = halo_bits_.data();
  with_halo_.next = halo_bits_.data() + words;
}

Directions TilePlayer::reach_of_cells(TileNumber number) {
  return tile_kernels_.reach_of_change(map_.alive(0), map_.alive(number), *work_);
}

Directions TilePlayer::play_every_stage(TileNumber number, const SiteMap& sites, std::uint64_t turn_number,
                                        bool fetches) {
  Directions by_rule = 0;
  tile_kernels_.apply_rule(plan_, {map_, Repeats(), {&number, 1}, &by_rule, 0, 1}, *work_);
  map_.point_at(number, tile_);
  const Turn turn{plan_, tile_, sites, turn_number};
  const std::int64_t rows = tile_.layout.rows;
  Directions reach = 0;
  std::int64_t unspread_plane = -1;
  for (std::int64_t plane = 0; plane < tile_.layout.planes; ++plane) {
    const Band band{plane, 0, rows};
    if (plan_.has_fertile) std::copy_n(&work_->fertile[plane * rows], rows, worker_.fertile.data());
    const auto [changes, restless, marked] = decide_band(turn, kernels_, band, worker_);
    worker_.tally.changes = worker_.tally.changes + changes;
    reach |= (restless ? 1 << kHere : 0) | (marked ? kHasMarks : 0);
    if (changes.born == 0 || !tile_.has_genes()) continue;
    if (std::exchange(fetches, false)) fetch_halo_genes(number);
    inherit(number, turn, plane, unspread_plane);
    afflict_newborns(turn, kernels_, band, worker_);
  }
  return reach | tile_kernels_.reach_of_change(tile_.alive, tile_.next, *work_);
}

void TilePlayer::fetch_halo_genes(TileNumber number) {
  const Layout& layout = tile_.layout;
  const Shape shape = layout.shape;
  Grid to = map_.blank_grid();
  Grid from = to;
  map_.point_at(number, to);
  for (int direction = 0; direction < kDirections; ++direction) {
    const TileNumber other = map_[number].around[direction];
    if (other == 0 || direction == kHere) continue;
    map_.point_at(other, from);
    // The other tile's cells that touch this one, and how far their genes move.
    const Position step = step_towards(direction);
    const Position first{step.row < 0 ? shape.rows - 1 : 0, step.column < 0 ? 63 : 0,
                         step.plane < 0 ? shape.planes - 1 : 0};
    const Position end = first + Position{step.row == 0 ? shape.rows : 1, 0, step.plane == 0 ? shape.planes : 1};
    const std::int64_t to_halo_column = step.column == 0 ? 0 : (step.column < 0 ? 65 - 63 : 64);
    const std::int64_t moved = layout.gene_index({step.row * shape.rows, to_halo_column, step.plane * shape.planes});
    for (Position at = first; at.plane < end.plane; ++at.plane) {
      const Word* rows = from.alive + layout.word_index(at.plane, 0);
      Word in_any_row = 0;
      for (std::int64_t row = first.row; row < end.row; ++row) in_any_row |= rows[row];
      if ((step.column == 0 ? in_any_row : in_any_row & bit_of(first.column)) == 0) continue;
      Word live_rows = 0;
      for (std::int64_t row = first.row; row < end.row; ++row) {
        live_rows |= (step.column == 0 ? Word{rows[row] != 0} : rows[row] >> first.column & 1) << row;
      }
      for_each_bit(live_rows, 0, [&](std::int64_t row) {
        const std::int64_t byte = layout.gene_index({row, first.column, at.plane});
        for (int gene = 0; gene < 3; ++gene) {
          if (step.column != 0) {
            to.genes[gene][byte + moved] = from.genes[gene][byte];
          } else {
            std::memcpy(to.genes[gene] + byte + moved, from.genes[gene] + byte, 64);
          }
        }
      });
    }
  }
}

/// Copies a plane's live bits, from the row before the tile to the one after it. Each row has a second word, with the
/// cells to the east and to the west.
void TilePlayer::spread_plane(TileNumber number, std::int64_t plane) {
  const Shape shape = tile_.layout.shape;
  const TileNumber* nine = map_[number].around.data() + (plane < 0 ? 0 : (plane < shape.planes ? 9 : 18));
  Word* out = with_halo_.alive + with_halo_.layout.word_index(plane + TileMap::first_in_halo(shape.flat()).plane, 0);
  const auto spread = [&](const TileNumber* three, std::int64_t first_row, std::int64_t rows) {
    const std::int64_t first = (plane & (shape.planes - 1)) * shape.rows + first_row;
    const Word* west = map_.alive(three[0]) + first;
    const Word* centre = map_.alive(three[1]) + first;
    const Word* east = map_.alive(three[2]) + first;
    for (std::int64_t row = 0; row < rows; ++row, out += 2) {
      out[0] = centre[row];
      out[1] = (east[row] & 1) | west[row] >> 63 << 1;
    }
  };
  spread(nine, shape.rows - 1, 1);
  spread(nine + 3, 0, shape.rows);
  spread(nine + 6, 0, 1);
}

void TilePlayer::inherit(TileNumber number, const Turn& turn, std::int64_t plane, std::int64_t& unspread_plane) {
  const Position first = TileMap::first_in_halo(tile_.layout.shape.flat());
  for (unspread_plane = std::max(unspread_plane, plane - first.plane); unspread_plane <= plane + first.plane;
       ++unspread_plane) {
    spread_plane(number, unspread_plane);
  }
  const BandWords words(turn, {plane, 0, tile_.layout.rows});
  const auto has_newborns = [&](std::int64_t row) { return (words.next[row] & ~words.alive[row]) != 0; };
  std::int64_t first_row = 0;
  std::int64_t end_row = words.count;
  while (!has_newborns(first_row)) ++first_row;
  while (!has_newborns(end_row - 1)) --end_row;
  Word* next = with_halo_.next + with_halo_.layout.word_index(first.plane + plane, first.row);
  for (std::int64_t row = first_row; row < end_row; ++row) next[2 * row] = words.next[row];

  with_halo_.origin = tile_.origin - first;
  for (int gene = 0; gene < 3; ++gene) with_halo_.genes[gene] = tile_.genes[gene] - tile_.layout.gene_index(first);
  kernels_.genes.inherit({plan_, with_halo_, turn.sites, turn.number},
                         {first.plane + plane, first.row + first_row, end_row - first_row}, 1, worker_);
}

}  // namespace vida
