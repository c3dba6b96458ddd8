#include "render/planes/density.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "render/palette.h"

namespace vida {
namespace {

/// The root follows the eye, and the floor keeps a lone cell visible in a block of any size. Open space is
/// mostly lone objects, so there it is higher.
Colour thinned_colour(Colour colour, float share, const Scenario& scenario, const Palette& palette) {
  const float floor = scenario.edges == Edges::none ? 0.4F : 0.25F;
  return mix(palette.dead, colour, floor + (1 - floor) * std::sqrt(std::min(share, 1.0F)));
}

/// Far out, even a stream of gliders fills a billionth of its blocks, so they are measured against the denser ones.
/// The measure is a power of two, which seldom changes between frames.
void paint_relative_density(Image& image, Rectangle area, const BoardView& board, const BlockGrid& grid,
                            const Palette& palette) {
  struct Dot {
    Colour* pixel;
    float share;
  };
  const Scenario& scenario = board.scenario();
  std::vector<Dot> dots;
  grid.read(board, [&](Position place, const Block& block, float share) {
    Colour& pixel = image.at(area.x + static_cast<int>(place.column), area.y + static_cast<int>(place.row));
    pixel = density_colour(block, 1, scenario, palette);
    dots.push_back({&pixel, share});
  });
  if (dots.empty()) return;
  const auto dense = dots.begin() + std::ssize(dots) * 9 / 10;
  std::nth_element(dots.begin(), dense, dots.end(), [](Dot a, Dot b) { return a.share < b.share; });
  const float full = std::max(std::exp2(std::ceil(std::log2(dense->share))), std::numeric_limits<float>::min());
  for (const Dot dot : dots) *dot.pixel = thinned_colour(*dot.pixel, dot.share / full, scenario, palette);
}

}  // namespace

Colour density_colour(const Block& block, float share, const Scenario& scenario, const Palette& palette) {
  return thinned_colour(visible_colour(palette, mean_colour(block, scenario, palette, palette.live)), share, scenario,
                        palette);
}

void paint_density(Image& image, Rectangle area, const BoardView& board, const BlockGrid& grid,
                   const Palette& palette) {
  const Scenario& scenario = board.scenario();
  const auto depth = static_cast<float>(grid.blocks().planes);
  if (depth == 1 && scenario.edges == Edges::none) return paint_relative_density(image, area, board, grid, palette);
  if (depth == 1) {
    return grid.read(board, [&](Position place, const Block& block, float share) {
      image.at(area.x + static_cast<int>(place.column), area.y + static_cast<int>(place.row)) =
          density_colour(block, share, scenario, palette);
    });
  }
  // Only tiny tiles are several blocks deep.
  std::vector<Block> sums(static_cast<std::size_t>(area.width) * area.height);
  std::vector<float> shares(sums.size());
  grid.read(board, [&](Position place, const Block& block, float share) {
    add_block(sums[place.row * area.width + place.column], block);
    shares[place.row * area.width + place.column] += share / depth;
  });
  for (int i = 0; i < std::ssize(sums); ++i) {
    if (shown_cells(sums[i]) == 0) continue;
    image.at(area.x + i % area.width, area.y + i / area.width) = density_colour(sums[i], shares[i], scenario, palette);
  }
}

Notes::Swatch density_swatch(const Scenario& scenario, const Palette& palette) {
  return [&scenario, &palette](Image& image, Rectangle square) {
    for (int x = 0; x < square.width; ++x) {
      const float share = (x + 1.0F) / square.width;
      image.fill({square.x + x, square.y, 1, square.height},
                 thinned_colour(palette.live, share * share, scenario, palette));
    }
  };
}

}  // namespace vida
