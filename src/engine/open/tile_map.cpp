#include "engine/open/tile_map.h"

#include <algorithm>

#include "model/geometry.h"

namespace vida {
namespace {

/// Memory comes in pieces that double from the fewest tiles up to the most bytes.
constexpr std::int64_t kFewestNewTiles = 4;
constexpr std::int64_t kMostNewBytes = 8 << 20;

Layout layout_of_box(Shape shape) { return {shape, Edges::wrap, slab_of(shape, 0, 1)}; }

}  // namespace

Layout TileMap::halo_layout(bool flat) {
  const Shape tile = tile_shape(flat);
  Layout layout = layout_of_box({tile.rows + 2, tile.columns + 2, flat ? 1 : tile.planes + 2});
  layout.played_columns = tile.columns;
  return layout;
}

Layout TileMap::tile_layout(bool flat) {
  const Layout with_halo = halo_layout(flat);
  Layout layout = layout_of_box(tile_shape(flat));
  layout.plane_pitch = layout.rows;
  layout.gene_pitch = with_halo.gene_pitch;
  layout.gene_plane_pitch = with_halo.gene_plane_pitch;
  return layout;
}

std::size_t TileMap::bytes_per_tile(const Scenario& scenario, const GameOptions& options) {
  const bool flat = scenario.shape.flat();
  const GridNeeds needs(scenario, options);
  const Layout with_halo = halo_layout(flat);
  constexpr std::size_t kInTables = 80;
  return needs.bit_arrays() * tile_shape(flat).cells() / 8 +
         needs.genes * with_halo.planes * with_halo.gene_plane_pitch + sizeof(OpenTile) + kInTables;
}

TileMap::TileMap(const Scenario& scenario, const GameOptions& options)
    : layout_(tile_layout(scenario.shape.flat())),
      states_(scenario.rule.states),
      needs_(scenario, options),
      words_(layout_.planes * layout_.rows),
      gene_bytes_(halo_layout(shape().flat()).planes * layout_.gene_plane_pitch),
      first_gene_(layout_.gene_index(first_in_halo(shape().flat()))) {
  add_free_numbers();
  free_.pop_back();  // Number 0.
}

void TileMap::add_free_numbers() {
  const std::int64_t words = needs_.bit_arrays() * words_;
  const std::int64_t bytes = needs_.genes * gene_bytes_;
  const std::int64_t most = kMostNewBytes / (words * 8 + bytes);
  const std::int64_t count = std::clamp<std::int64_t>(end(), kFewestNewTiles, most);
  Word* bits = bit_memory_.emplace_back(count * words, kWidestVector, count == most).data();
  std::uint8_t* genes = bytes == 0 ? nullptr : gene_memory_.emplace_back(count * bytes, 64, count == most).data();
  for (std::int64_t i = 0; i < count; ++i) {
    bits_.push_back(bits + i * words);
    tiles_.emplace_back().genes = genes + i * bytes;
  }
  for (std::int64_t i = 1; i <= count; ++i) free_.push_back(static_cast<TileNumber>(end() - i));
}

void TileMap::point_at(TileNumber number, Grid& grid) const {
  Word* bits = bits_[number] - words_;
  grid.point_at(needs_, [&] { return bits += words_; });
  if (alive_at_ != 0) std::swap(grid.alive, grid.next);
  grid.origin = tiles_[number].corner;
  for (int gene = 0; gene < needs_.genes; ++gene)
    grid.genes[gene] = tiles_[number].genes + gene * gene_bytes_ + first_gene_;
}

std::size_t TileMap::CornerHash::operator()(Position corner) const {
  return fold(corner.plane * 0xD1342543DE82EF95 + corner.row * 0xAF251AF3B0F025B5, corner.column);
}

Position TileMap::corner_towards(Position corner, int direction) const {
  const Position step = step_towards(direction);
  return corner + Position{step.row * shape().rows, step.column * shape().columns, step.plane * shape().planes};
}

TileNumber TileMap::find(Position corner) const {
  const auto found = by_corner_.find(corner);
  return found == by_corner_.end() ? 0 : found->second;
}

TileNumber TileMap::find_or_add(Position corner) {
  const TileNumber found = find(corner);
  return found != 0 ? found : add(corner);
}

TileNumber TileMap::add(Position corner) {
  if (free_.empty()) add_free_numbers();
  const TileNumber number = free_.back();
  by_corner_.emplace(corner, number);
  free_.pop_back();
  ++unsorted_;
  tiles_[number].corner = corner;
  const int first = shape().flat() ? 9 : 0;
  for (int direction = first; direction < kDirections - first; ++direction) {
    const TileNumber other = find(corner_towards(corner, direction));
    tiles_[number].around[direction] = other;
    if (other != 0) tiles_[other].around[kDirections - 1 - direction] = number;
  }
  return number;
}

std::vector<TileNumber> TileMap::in_box(const Box& box) const {
  const Position first = corner_of(box.corner);
  const Position last = corner_of(box.last());
  const Shape count{last.row / shape().rows - first.row / shape().rows + 1, last.column / 64 - first.column / 64 + 1,
                    last.plane / shape().planes - first.plane / shape().planes + 1};
  std::vector<TileNumber> found;
  if (count.cells() <= size()) {
    for (Position at = first; at.plane <= last.plane; at.plane += shape().planes) {
      for (at.row = first.row; at.row <= last.row; at.row += shape().rows) {
        for (at.column = first.column; at.column <= last.column; at.column += 64) {
          if (const TileNumber number = find(at); number != 0) found.push_back(number);
        }
      }
    }
    return found;
  }
  for (TileNumber number = 1; number < end(); ++number) {
    if (is_used(number) && !box.overlap({tiles_[number].corner, shape()}).empty()) found.push_back(number);
  }
  sort(found);
  return found;
}

const std::vector<TileNumber>& TileMap::nearly_in_order() {
  while (order_.size() < end()) order_.push_back(static_cast<TileNumber>(order_.size()));
  if (unsorted_ > order_.size() / 32) {
    sort(order_);
    unsorted_ = 0;
  }
  return order_;
}

void TileMap::sort(std::vector<TileNumber>& numbers) const {
  std::sort(numbers.begin(), numbers.end(),
            [&](TileNumber a, TileNumber b) { return comes_before(tiles_[a].corner, tiles_[b].corner); });
}

bool TileMap::is_empty(TileNumber number) const {
  return std::equal(bits_[number], bits_[number] + needs_.bit_arrays() * words_, bits_[0]);
}

void TileMap::remove(TileNumber number) {
  OpenTile& tile = tiles_[number];
  by_corner_.erase(tile.corner);
  for (int direction = 0; direction < kDirections; ++direction) {
    if (const TileNumber other = tile.around[direction]; other != 0)
      tiles_[other].around[kDirections - 1 - direction] = 0;
  }
  tile = {.genes = tile.genes};
  free_.push_back(number);
}

void TileMap::clear() {
  by_corner_.clear();
  free_.clear();
  for (TileNumber number = end() - 1; number > 0; --number) {
    if (is_used(number)) std::fill_n(bits_[number], needs_.bit_arrays() * words_, 0);
    tiles_[number] = {.genes = tiles_[number].genes};
    free_.push_back(number);
  }
}

void TileMap::copy_from(const TileMap& other) {
  alive_at_ = other.alive_at_;
  for (TileNumber from = 1; from < other.end(); ++from) {
    if (!other.is_used(from) || other.is_empty(from)) continue;
    const TileNumber to = add(other[from].corner);
    std::copy_n(other.bits_[from], needs_.bit_arrays() * words_, bits_[to]);
    std::copy_n(other[from].genes, needs_.genes * gene_bytes_, tiles_[to].genes);
  }
}

}  // namespace vida
