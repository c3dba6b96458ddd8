#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/geometry.h"
#include "model/row_runs.h"
#include "model/sites.h"
#include "terminal/screen_board.h"

namespace vida {
namespace {

constexpr Colour kChequerColour = mix(kDeadColour, kLineColour, 0.16F);

/// What a square of the picture shows: one cell, or a block of them.
struct PlaneTile {
  Colour colour = kPageColour;
  bool on_board = false;
  State state = State::dead;  ///< Of a block, the most notable.
  Site site = Site::plain;
  float density = 0;  ///< Of live cells.
};

/// The tiles that a window shows along one axis.
struct TileRange {
  TileRange(std::int64_t first_pixel, int window, std::int64_t picture, int pixels)
      : first(std::max<std::int64_t>(first_pixel, 0) / pixels),
        count(static_cast<std::size_t>(ceil_div(std::min(first_pixel + window, picture), pixels) - first)) {}

  std::int64_t first;
  std::size_t count;
};

struct BlockSums {
  std::uint64_t cells = 0;
  std::uint64_t alive = 0;
  std::uint64_t inert = 0;
  std::uint64_t fading = 0;
  std::array<std::uint64_t, 3> genes{};
};

Colour lifted_from_dark(Colour colour) {
  constexpr int kDimmest = 64;
  const int brightness = std::max(luminance(colour), std::max({colour.red, colour.green, colour.blue}) / 2);
  const auto lifted = [&](int part) { return static_cast<std::uint8_t>(part + std::max(kDimmest - brightness, 0)); };
  return {lifted(colour.red), lifted(colour.green), lifted(colour.blue)};
}

void add_to_block(BlockSums& sums, const Row& row, std::int64_t first, std::int64_t end) {
  const std::uint64_t alive = bits_between(row.alive, first, end);
  sums.cells += end - first;
  sums.alive += alive;
  sums.inert += bits_between(row.inert, first, end);
  if (!row.ages.empty()) sums.fading += end - first - std::count(row.ages.begin() + first, row.ages.begin() + end, 0);
  if (alive == 0 || row.genes[0].empty()) return;
  for (std::size_t i = 0; i < 3; ++i) {
    sums.genes[i] = std::accumulate(row.genes[i].begin() + first, row.genes[i].begin() + end, sums.genes[i]);
  }
}

PlaneTile block_tile(const Scenario& scenario, const BlockSums& sums) {
  const auto share = [&](std::uint64_t count) { return static_cast<float>(count) / static_cast<float>(sums.cells); };
  PlaneTile tile{kDeadColour, true};
  const auto cover = [&](State state, std::uint64_t count, Colour colour) {
    constexpr float kFaintest = 0.25F;
    tile.colour = mix(tile.colour, colour, kFaintest + (1 - kFaintest) * std::sqrt(share(count)));
    tile.state = state;
  };
  if (sums.fading > 0) {
    cover(State::fading, sums.fading, fading_colour(scenario.rule.states / 2, scenario.rule.states));
  }
  if (sums.inert > 0) cover(State::inert, sums.inert, kInertColour);
  if (sums.alive > 0) {
    const auto mean = [&](std::size_t i) { return static_cast<std::uint8_t>(sums.genes[i] / sums.alive); };
    cover(State::alive, sums.alive, screen_colour(scenario, {State::alive, {mean(0), mean(1), mean(2)}, 0}));
    tile.density = share(sums.alive);
  }
  return tile;
}

/// How many rows of each block are read.
std::int64_t rows_read_per_block(const Scenario& scenario, const Viewport& viewport, std::uint64_t budget) {
  const std::int64_t bits_per_cell = 1 + (scenario.has_genes() ? 24 : 0) + (scenario.rule.states > 2 ? 8 : 0);
  const std::int64_t lines = std::min<std::int64_t>(2 * viewport.rows(), viewport.pixels_for(scenario.shape.rows));
  const auto line_cost = static_cast<std::uint64_t>(ceil_div(scenario.shape.columns * bits_per_cell, 8) * lines);
  return static_cast<std::int64_t>(std::clamp<std::uint64_t>(budget / line_cost, 1, viewport.zoom().cells));
}

/// The tiles in a window.
class PlaneTiles {
 public:
  PlaneTiles(const BoardView& board, const Viewport& viewport, bool sites, std::uint64_t budget)
      : board_(board),
        scenario_(board.scenario()),
        viewport_(viewport),
        across_(viewport.left(), viewport.columns(), viewport.pixels_for(scenario_.shape.columns),
                viewport.zoom().pixels),
        down_(viewport.top(), 2 * viewport.rows(), viewport.pixels_for(scenario_.shape.rows), viewport.zoom().pixels) {
    tiles_.reserve(across_.count * down_.count);
    if (viewport.zoom().cells == 1) {
      read_cells(sites);
    } else {
      read_blocks(rows_read_per_block(scenario_, viewport, budget));
    }
  }

  /// By the window's pixel.
  PlaneTile at(int x, int y) const {
    if (viewport_.left() + x < 0 || viewport_.top() + y < 0) return {};
    const auto column = static_cast<std::size_t>((viewport_.left() + x) / viewport_.zoom().pixels - across_.first);
    const auto row = static_cast<std::size_t>((viewport_.top() + y) / viewport_.zoom().pixels - down_.first);
    return column < across_.count && row < down_.count ? tiles_[row * across_.count + column] : PlaneTile{};
  }

 private:
  void read_cells(bool with_sites) {
    const SiteMap site_map(scenario_, board_.figures().turn);
    std::vector<Site> sites(across_.count, Site::plain);
    for (std::size_t y = 0; y < down_.count; ++y) {
      Position at{down_.first + static_cast<std::int64_t>(y), across_.first, viewport_.plane()};
      board_.read_row(at.plane, at.row, row_);
      if (with_sites) site_map.read(at, sites);
      for (const Site site : sites) {
        tiles_.push_back(cell_tile(row_.cell(at.column), site, (at.row + at.column) % 2 != 0));
        ++at.column;
      }
    }
  }

  PlaneTile cell_tile(Cell cell, Site site, bool odd) const {
    PlaneTile tile{screen_colour(scenario_, cell), true, cell.state, site, cell.state == State::alive ? 1.0F : 0.0F};
    if (cell.state != State::dead) return tile;
    if (odd && viewport_.zoom().close()) tile.colour = kChequerColour;
    if (site != Site::plain) tile.colour = mix(kDeadColour, site_colour(site), 0.16F);
    return tile;
  }

  void read_blocks(std::int64_t most_rows) {
    const std::int64_t side = viewport_.zoom().cells;
    for (std::size_t y = 0; y < down_.count; ++y) {
      const std::int64_t top = (down_.first + static_cast<std::int64_t>(y)) * side;
      const std::int64_t height = std::min(side, scenario_.shape.rows - top);
      const std::int64_t samples = std::min(most_rows, height);
      std::vector<BlockSums> blocks(across_.count);
      for (std::int64_t sample = 0; sample < samples; ++sample) {
        board_.read_row(viewport_.plane(), top + sample * height / samples, row_);
        std::int64_t column = across_.first * side;
        for (BlockSums& block : blocks) {
          add_to_block(block, row_, column, std::min(column + side, scenario_.shape.columns));
          column += side;
        }
      }
      for (const BlockSums& block : blocks) tiles_.push_back(block_tile(scenario_, block));
    }
  }

  const BoardView& board_;
  const Scenario& scenario_;
  const Viewport& viewport_;
  TileRange across_;
  TileRange down_;
  Row row_;
  std::vector<PlaneTile> tiles_;
};

/// One of the characters of a close cell. One of them, `marked`, carries the site's mark.
Glyph close_glyph(const PlaneTile& tile, bool marked, bool blocks) {
  if (!tile.on_board) return {};
  const bool site = marked && tile.site != Site::plain;
  if (!blocks) {
    if (site) return {screen_symbol(tile.site, tile.state == State::alive), site_colour(tile.site)};
    if (tile.state == State::dead) return {marked ? screen_symbol(State::dead) : U' ', kLineColour};
    return {screen_symbol(tile.state), tile.colour};
  }
  const Colour contrast = luminance(tile.colour) > 110 ? kPageColour : kTextColour;
  if (site) {
    return {screen_symbol(tile.site, tile.state == State::alive),
            tile.state == State::dead ? site_colour(tile.site) : contrast, tile.colour};
  }
  return {tile.state == State::inert ? U'░' : U' ', kPageColour, tile.colour};
}

/// Two tiles, one above the other, as a plain character.
Glyph plain_far_glyph(const PlaneTile& upper, const PlaneTile& lower, bool single_cells) {
  if (!upper.on_board) return {};
  const PlaneTile& fuller = lower.density > upper.density || upper.state == State::dead ? lower : upper;
  if (fuller.state == State::dead) return {U' ', kTextColour, kDeadColour};
  if (fuller.state != State::alive) return {screen_symbol(fuller.state), fuller.colour, kDeadColour};
  if (!single_cells) return {shade_symbol(std::sqrt((upper.density + lower.density) / 2)), fuller.colour, kDeadColour};
  return {upper.state == lower.state ? U'8' : upper.state == State::alive ? U'"' : U'o', fuller.colour, kDeadColour};
}

}  // namespace

Screen plane_screen(const BoardView& board, const Viewport& viewport, PlaneStyle style, std::uint64_t budget) {
  const PlaneTiles tiles(board, viewport, style.sites, budget);
  const Zoom zoom = viewport.zoom();
  Screen screen(viewport.columns(), viewport.rows());
  for (int row = 0; row < screen.rows(); ++row) {
    for (int column = 0; column < screen.columns(); ++column) {
      const PlaneTile upper = tiles.at(column, 2 * row);
      if (zoom.close()) {
        const bool marked = (viewport.left() + column) % zoom.pixels == (zoom.pixels - 1) / 2 &&
                            (viewport.top() / 2 + row) % (zoom.pixels / 2) == (zoom.pixels - 1) / 4;
        screen.at(column, row) = close_glyph(upper, marked, style.blocks);
      } else {
        const PlaneTile lower = tiles.at(column, 2 * row + 1);
        screen.at(column, row) =
            style.blocks ? half_blocks(upper.colour, lower.colour) : plain_far_glyph(upper, lower, zoom.cells == 1);
      }
    }
  }
  return screen;
}

bool plane_is_sampled(const Scenario& scenario, const Viewport& viewport, std::uint64_t budget) {
  return rows_read_per_block(scenario, viewport, budget) < std::min(viewport.zoom().cells, scenario.shape.rows);
}

Colour screen_colour(const Scenario& scenario, Cell cell) {
  const Colour colour = cell_colour(scenario, cell);
  return cell.state == State::alive ? lifted_from_dark(colour) : colour;
}

char32_t screen_symbol(Site site, bool alive) {
  return (alive ? U"#CVFPR" : U".cvfpr")[static_cast<std::size_t>(site)];
}

char32_t screen_symbol(State state) { return U".#X~"[static_cast<std::size_t>(state)]; }

}  // namespace vida
