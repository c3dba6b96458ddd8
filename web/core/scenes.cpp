#include "scenes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

namespace vida::web {
namespace {

// The bits of a byte of marks, above the site's number.
constexpr std::uint8_t kCopy = 8;
constexpr std::uint8_t kNewborn = 16;
constexpr std::uint8_t kDied = 32;
constexpr std::uint8_t kFaint = 64;
constexpr std::uint8_t kFilled = 128;

/// Out of 255: how strongly a site tints its empty cell in a plane, and how large its marker is in the cube.
constexpr std::uint8_t kSiteTint = 44;
constexpr std::uint8_t kSiteSize = 64;

/// A block with something to show. An empty cell has the colour of its site, or of a death.
struct Spot {
  Position place;  ///< In blocks, from the box's corner.
  Colour colour;
  std::uint8_t marks = kFilled;
  bool alive = true;
  double share = 1;  ///< Of its cells, those that are not dead.
};

/// Visits each block of one cell.
template <class Visit>
void for_each_cell(const Sight& sight, const Visit& visit) {
  const Scenario& scenario = sight.game.scenario();
  const Box box = sight.box.overlap(scenario.space());
  if (box.empty()) return;
  Row now;
  Row before;
  std::vector<Site> sites(static_cast<std::size_t>(box.shape.columns));
  for (std::int64_t line = 0; line < box.shape.planes * box.shape.rows; ++line) {
    const Position first = box.corner + Position{line % box.shape.rows, 0, line / box.shape.rows};
    sight.game.read_part(first, box.shape.columns, now);
    sight.game.read_sites(first, sites);
    if (sight.before != nullptr) sight.before->read_part(first, box.shape.columns, before);
    for (std::int64_t column = 0; column < box.shape.columns; ++column) {
      const Cell cell = now.cell(column);
      const Site site = sites[static_cast<std::size_t>(column)];
      const bool died = cell.state == State::dead && Row::has(before.alive, column);
      if (cell.state == State::dead && site == Site::plain && !died) continue;
      Spot spot{first + Position{0, column, 0} - sight.box.corner, sight.palette.site(site),
                static_cast<std::uint8_t>(site), cell.state == State::alive};
      if (cell.state != State::dead) {
        spot.colour = sight.palette.cell(scenario, cell);
        spot.marks |= kFilled;
      } else if (died) {
        spot.colour = sight.palette.died;
        spot.marks |= kDied;
      }
      if (spot.alive) {
        if (Row::has(now.copies, column)) spot.marks |= kCopy;
        if (sight.before != nullptr && !Row::has(before.alive, column)) spot.marks |= kNewborn;
        if (sight.palette.hides(spot.colour)) spot.marks |= kFaint;
      }
      visit(spot);
    }
  }
}

template <class Visit>
void for_each_spot(const Sight& sight, const Visit& visit) {
  if (sight.side == 1) return for_each_cell(sight, visit);
  const Scenario& scenario = sight.game.scenario();
  const auto side = static_cast<double>(sight.side);
  const double cells = side * side * std::min(side, static_cast<double>(sight.box.shape.planes));
  sight.game.for_each_block(sight.box, sight.side, [&](Position place, const Block& block) {
    Cell cell{block.alive > 0 ? State::alive : block.fading > 0 ? State::fading : State::inert, {}, 1};
    for (std::size_t gene = 0; gene < cell.genes.size() && block.alive > 0; ++gene) {
      cell.genes[gene] = static_cast<std::uint8_t>(block.genes[gene] / block.alive);
    }
    visit(Spot{place, sight.palette.cell(scenario, cell), kFilled, block.alive > 0,
               (block.alive + block.fading + block.inert) / cells});
  });
}

/// Even one cell in a large block shows.
std::uint8_t strength(double share) { return static_cast<std::uint8_t>(110 + 145 * std::sqrt(share)); }

}  // namespace

Bytes plane_scene(const Sight& sight) {
  const std::int64_t columns = sight.box.shape.columns / sight.side;
  const auto blocks = static_cast<std::size_t>(sight.box.shape.rows / sight.side * columns);
  Bytes bytes(blocks * 5);
  for_each_spot(sight, [&](const Spot& spot) {
    const auto block = static_cast<std::size_t>(spot.place.row * columns + spot.place.column);
    const std::uint8_t opacity = (spot.marks & kFilled) != 0 ? strength(spot.share) : kSiteTint;
    const std::array pixel{spot.colour.red, spot.colour.green, spot.colour.blue, opacity};
    std::copy(pixel.begin(), pixel.end(), &bytes[block * 4]);
    bytes[blocks * 4 + block] = spot.marks;
  });
  return bytes;
}

Bytes cube_scene(const Sight& sight) {
  const Scenario& scenario = sight.game.scenario();
  // A cut must not change the colours.
  const bool endless = scenario.edges == Edges::none;
  const Box coloured = endless ? sight.game.bounds().value_or(sight.box) : scenario.space();
  const auto byte = [](std::int64_t part) { return static_cast<std::uint8_t>(part); };
  Bytes bytes;
  for_each_spot(sight, [&](const Spot& spot) {
    const auto [row, column, plane] = spot.place;
    const Position at = sight.box.corner + Position{row * sight.side, column * sight.side, plane * sight.side};
    const Colour colour =
        spot.alive && !scenario.has_genes() ? position_colour(at - coloured.corner, coloured.shape) : spot.colour;
    const auto size = static_cast<std::uint8_t>(80 + 165 * std::sqrt(spot.share));
    bytes.insert(bytes.end(), {byte(row), byte(column), byte(plane), (spot.marks & kFilled) != 0 ? size : kSiteSize,
                               colour.red, colour.green, colour.blue, spot.marks});
  });
  return bytes;
}

}  // namespace vida::web
