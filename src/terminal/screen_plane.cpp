#include <algorithm>
#include <cmath>
#include <vector>

#include "model/geometry.h"
#include "terminal/screen_board.h"
#include "terminal/shown_cells.h"

namespace vida {
namespace {

constexpr Colour kChequerColour = mix(kDeadColour, kLineColour, 0.16F);

/// What a square of the picture shows: one cell, or a block of them.
struct Square {
  Colour colour = kPageColour;
  bool on_board = false;
  ShownCell shown{};  ///< Of a block, only the most notable state.
  float density = 0;  ///< Of live cells.

  State state() const { return shown.cell.state; }
};

Square block_square(const Scenario& scenario, const Block& block, double cells) {
  const auto share = [&](double count) { return static_cast<float>(std::min(count / cells, 1.0)); };
  Square square{kDeadColour, true};
  const auto cover = [&](State state, double count, Colour colour) {
    // Without edges most of space is empty, and what there is must still stand out.
    const float faintest = scenario.edges == Edges::none ? 0.5F : 0.25F;
    square.colour = mix(square.colour, colour, faintest + (1 - faintest) * std::sqrt(share(count)));
    square.shown.cell.state = state;
  };
  if (block.fading > 0) {
    cover(State::fading, block.fading, fading_colour(scenario.rule.states / 2, scenario.rule.states));
  }
  if (block.inert > 0) cover(State::inert, block.inert, kInertColour);
  if (block.alive > 0) {
    const auto mean = [&](std::size_t i) { return static_cast<std::uint8_t>(block.genes[i] / block.alive); };
    cover(State::alive, block.alive, screen_colour(scenario, {State::alive, {mean(0), mean(1), mean(2)}, 0}));
    square.density = share(block.alive);
  }
  return square;
}

/// How many rows of each block are read.
std::int64_t rows_read_per_block(const Scenario& scenario, const Viewport& viewport, std::uint64_t budget) {
  const std::int64_t side = viewport.zoom().cells;
  if (scenario.edges == Edges::none) return side;
  const std::int64_t bits_per_cell = 1 + (scenario.has_genes() ? 24 : 0) + (scenario.rule.states > 2 ? 8 : 0);
  const std::int64_t lines = (viewport.down().last_shown() - viewport.down().first_shown()) / side + 1;
  const std::int64_t columns = viewport.across().last_shown() - viewport.across().first_shown() + 1;
  const auto line_cost = static_cast<std::uint64_t>(ceil_div(columns * bits_per_cell, 8) * lines);
  return static_cast<std::int64_t>(std::clamp<std::uint64_t>(budget / line_cost, 1, side));
}

/// The squares in a window.
class PlaneSquares {
 public:
  PlaneSquares(const Game& game, const Viewport& viewport, PlaneStyle style, const PlaneReading& reading)
      : game_(game),
        scenario_(game.scenario()),
        viewport_(viewport),
        side_(viewport.zoom().cells),
        box_(Box::between({viewport.down().first_shown(), viewport.across().first_shown(), viewport.plane()},
                          {viewport.down().last_shown(), viewport.across().last_shown(), viewport.plane()})),
        across_((box_.shape.columns - 1) / side_ + 1) {
    const std::int64_t down = (box_.shape.rows - 1) / side_ + 1;
    const std::int64_t most_rows = rows_read_per_block(scenario_, viewport, reading.budget);
    for (std::int64_t line = 0; line < down && !(reading.stop && reading.stop()); ++line) {
      const Position first = box_.corner + Position{line * side_, 0, 0};
      if (side_ == 1) {
        read_cells(first, style, style.changes ? reading.before : nullptr);
      } else {
        read_blocks(first, most_rows);
      }
    }
    squares_.resize(static_cast<std::size_t>(across_ * down));
  }

  /// By the window's pixel.
  Square at(int x, int y) const {
    const std::optional<std::int64_t> column = viewport_.across().square_at(x);
    const std::optional<std::int64_t> row = viewport_.down().square_at(y);
    if (!column || !row) return {};
    const std::int64_t index = (*row - box_.corner.row) / side_ * across_ + (*column - box_.corner.column) / side_;
    return squares_[static_cast<std::size_t>(index)];
  }

 private:
  void read_cells(Position at, PlaneStyle style, const Game* before) {
    for (ShownCell shown : shown_cells(game_, before, at, across_)) {
      if (!style.sites) shown = {shown.cell, Site::plain, false, shown.change};
      squares_.push_back(cell_square(shown, ((at.row ^ at.column++) & 1) != 0));
    }
  }

  Square cell_square(const ShownCell& shown, bool odd) const {
    const bool close = viewport_.zoom().close();
    Square square{screen_colour(scenario_, shown.cell), true, shown, shown.cell.state == State::alive ? 1.0F : 0.0F};
    if (shown.change == Change::born && !close) square.colour = kBornColour;
    if (shown.cell.state != State::dead) return square;
    if (odd && close) square.colour = kChequerColour;
    if (shown.site != Site::plain) square.colour = mix(kDeadColour, site_ink(scenario_, shown.site), 0.16F);
    if (shown.change == Change::died) square.colour = mix(kDeadColour, kDiedColour, close ? 0.2F : 0.45F);
    return square;
  }

  void read_blocks(Position first, std::int64_t most_rows) {
    const std::int64_t height = std::min(side_, box_.last().row - first.row + 1);
    const std::int64_t samples = std::min(most_rows, height);
    Box line{first, {samples == height ? height : 1, box_.shape.columns, 1}};
    if (scenario_.edges == Edges::none && !scenario_.shape.flat()) {
      line.corner.plane = floor_quotient(first.plane, side_) * side_;
      line.shape.planes = side_;
    }
    std::vector<Block> blocks(static_cast<std::size_t>(across_));
    for (std::int64_t sample = 0; sample < samples; sample += line.shape.rows) {
      line.corner.row = first.row + sample * height / samples;
      game_.for_each_block(line, side_, [&](Position place, const Block& block) {
        Block& sum = blocks[static_cast<std::size_t>(place.column)];
        sum = {sum.alive + block.alive,
               sum.fading + block.fading,
               sum.inert + block.inert,
               {sum.genes[0] + block.genes[0], sum.genes[1] + block.genes[1], sum.genes[2] + block.genes[2]}};
      });
    }
    std::int64_t columns_left = box_.shape.columns;
    for (const Block& block : blocks) {
      const double cells = static_cast<double>(samples) * static_cast<double>(std::min(side_, columns_left));
      squares_.push_back(block_square(scenario_, block, cells));
      columns_left -= side_;
    }
  }

  const Game& game_;
  const Scenario& scenario_;
  const Viewport& viewport_;
  std::int64_t side_;
  Box box_;
  std::int64_t across_;
  std::vector<Square> squares_;
};

/// One of the characters of a close cell. One of them, `marked`, carries the symbol of its site or its change.
Glyph close_glyph(const Scenario& scenario, const Square& square, bool marked, bool blocks) {
  if (!square.on_board) return {};
  const ShownCell& shown = square.shown;
  const auto symbol = static_cast<char32_t>(cell_symbol(marked ? shown : ShownCell{shown.cell}));
  const bool special = symbol != static_cast<char32_t>(cell_symbol({shown.cell}));
  const Colour own_ink = shown.change == Change::died ? kDiedColour : site_ink(scenario, shown.site);
  if (special && square.state() == State::dead) return {symbol, own_ink, blocks ? square.colour : kPageColour};
  if (!blocks) {
    if (square.state() == State::dead) return {marked ? symbol : U' ', kLineColour};
    return {symbol, square.colour};
  }
  if (special) return {symbol, luminance(square.colour) > 110 ? kPageColour : kTextColour, square.colour};
  return {square.state() == State::inert ? U'░' : U' ', kPageColour, square.colour};
}

/// Two squares, one above the other, as a plain character.
Glyph plain_far_glyph(const Square& upper, const Square& lower, bool single_cells) {
  if (!upper.on_board) return {};
  const Square& fuller = lower.density > upper.density || upper.state() == State::dead ? lower : upper;
  if (fuller.state() == State::dead) return {U' ', kTextColour, kDeadColour};
  if (fuller.state() != State::alive) {
    return {static_cast<char32_t>(cell_symbol({fuller.shown.cell})), fuller.colour, kDeadColour};
  }
  if (!single_cells) return {shade_symbol(std::sqrt((upper.density + lower.density) / 2)), fuller.colour, kDeadColour};
  const char32_t symbol = upper.state() == lower.state() ? U'8' : upper.state() == State::alive ? U'"' : U'o';
  return {symbol, fuller.colour, kDeadColour};
}

}  // namespace

Screen plane_screen(const Game& game, const Viewport& viewport, PlaneStyle style, const PlaneReading& reading) {
  const PlaneSquares squares(game, viewport, style, reading);
  const Zoom zoom = viewport.zoom();
  const Rectangle first = viewport.pixels_of({viewport.down().first_shown(), viewport.across().first_shown(), 0});
  Screen screen(viewport.columns(), viewport.rows());
  for (int row = 0; row < screen.rows(); ++row) {
    for (int column = 0; column < screen.columns(); ++column) {
      const Square upper = squares.at(column, 2 * row);
      if (zoom.close()) {
        const bool marked = (column - first.x) % zoom.pixels == (zoom.pixels - 1) / 2 &&
                            (row - first.y / 2) % (zoom.pixels / 2) == (zoom.pixels - 1) / 4;
        screen.at(column, row) = close_glyph(game.scenario(), upper, marked, style.blocks);
      } else {
        const Square lower = squares.at(column, 2 * row + 1);
        screen.at(column, row) =
            style.blocks ? half_blocks(upper.colour, lower.colour) : plain_far_glyph(upper, lower, zoom.cells == 1);
      }
    }
  }
  return screen;
}

bool plane_is_sampled(const Scenario& scenario, const Viewport& viewport, std::uint64_t budget) {
  const std::int64_t rows = scenario.space().shape.rows;
  return rows_read_per_block(scenario, viewport, budget) < std::min(viewport.zoom().cells, rows);
}

}  // namespace vida
