#include "engine/open/tile_reading.h"

#include <vector>

namespace vida {

void for_each_stretch_of(const TileMap& map, const Box& box, bool only_alive, const StretchVisitor& visit) {
  const std::vector<TileNumber> tiles = map.in_box(box);
  const Shape shape = map.shape();
  Grid grid = map.blank_grid();
  using Iterator = std::vector<TileNumber>::const_iterator;
  // Calls `take(first, end)` for each stretch of the list whose corners agree in that part.
  const auto for_each_group = [&](Iterator first, Iterator end, std::int64_t Position::*part, const auto& take) {
    for (Iterator next = first; first != end; first = next) {
      while (next != end && map[*next].corner.*part == map[*first].corner.*part) ++next;
      take(first, next, box.overlap({map[*first].corner, shape}));
    }
  };
  for_each_group(tiles.begin(), tiles.end(), &Position::plane, [&](Iterator first, Iterator end, const Box& planes) {
    for (std::int64_t plane = planes.corner.plane; plane <= planes.last().plane; ++plane) {
      for_each_group(first, end, &Position::row, [&](Iterator west, Iterator east, const Box& rows) {
        for (std::int64_t row = rows.corner.row; row <= rows.last().row; ++row) {
          const Position own{row & (shape.rows - 1), 0, plane & (shape.planes - 1)};
          for (auto tile = west; tile != east; ++tile) {
            if (only_alive && map.alive(*tile)[grid.layout.word_index(own)] == 0) continue;
            map.point_at(*tile, grid);
            visit(grid.stretch(own.plane, own.row));
          }
        }
      });
    }
  });
}

std::optional<Box> bounds_of(const TileMap& map) {
  const Shape shape = map.shape();
  Grid grid = map.blank_grid();
  Box around;
  for (TileNumber number = 1; number < map.end(); ++number) {
    if (!map.is_used(number) || around.contains(Box{map[number].corner, shape})) continue;
    map.point_at(number, grid);
    const Stretch all = grid.stretch(0, 0);  // A tile's rows follow each other.
    Word columns = 0;
    Word rows = 0;
    Word planes = 0;
    for (std::int64_t plane = 0, word = 0; plane < shape.planes; ++plane) {
      for (std::int64_t row = 0; row < shape.rows; ++row, ++word) {
        const Word cells = all.alive[word] | all.fading(word);
        columns |= cells;
        rows |= Word{cells != 0} << row;
        planes |= Word{cells != 0} << plane;
      }
    }
    if (columns == 0) continue;
    const Position first{__builtin_ctzll(rows), __builtin_ctzll(columns), __builtin_ctzll(planes)};
    const Position last{63 - __builtin_clzll(rows), 63 - __builtin_clzll(columns), 63 - __builtin_clzll(planes)};
    around = around.joined(Box::between(grid.origin + first, grid.origin + last));
  }
  return around.empty() ? std::nullopt : std::optional(around);
}

GeneSums gene_sums_of(const TileMap& map, const GeneKernels& kernels) {
  GeneSums sums{};
  Grid grid = map.blank_grid();
  for (TileNumber number = 1; number < map.end(); ++number) {
    if (!map.is_used(number)) continue;
    map.point_at(number, grid);
    for (std::int64_t plane = 0; plane < grid.layout.planes; ++plane) {
      kernels.add_gene_sums(grid, grid.alive, {plane, 0, grid.layout.rows}, sums);
    }
  }
  return sums;
}

}  // namespace vida
