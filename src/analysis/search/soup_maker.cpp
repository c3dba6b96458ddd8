#include "analysis/search/soup_maker.h"

#include <nettle/sha2.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "analysis/objects/codes.h"
#include "model/chance.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/suggest.h"
#include "text/translate.h"
#include "vida/cells.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr GridMap kFlipPlanes{{{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
constexpr GridMap kFlipRows{{{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}}}};
constexpr GridMap kFlipColumns{{{{1, 0, 0}, {0, 1, 0}, {0, 0, -1}}}};
constexpr GridMap kTranspose{{{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}}};
constexpr GridMap kHalfTurn{{{{1, 0, 0}, {0, -1, 0}, {0, 0, -1}}}};
constexpr GridMap kQuarterTurn{{{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}}};
constexpr GridMap kThirdTurn{{{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}}};
constexpr GridMap kInversion{{{{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}}};

struct Symmetry {
  std::string_view name;
  std::vector<GridMap> generators;
  Point between{};  ///< Flat: 1 on each axis along which the centre lies between two cells.

  bool has(const GridMap& map) const {
    return std::any_of(generators.begin(), generators.end(),
                       [&](const GridMap& own) { return own.images == map.images; });
  }
};

/// apgsearch's names. The soup is one corner of the whole, which is turned and reflected around it.
const std::vector<Symmetry>& flat_symmetries() {
  static const std::vector<Symmetry> table{{"C1", {}},
                                           {"C2_1", {kHalfTurn}},
                                           {"C2_2", {kHalfTurn}, {0, 1, 0}},
                                           {"C2_4", {kHalfTurn}, {0, 1, 1}},
                                           {"C4_1", {kQuarterTurn}},
                                           {"C4_4", {kQuarterTurn}, {0, 1, 1}},
                                           {"D2_+1", {kFlipRows}},
                                           {"D2_+2", {kFlipRows}, {0, 1, 0}},
                                           {"D2_x", {kTranspose}},
                                           {"D4_+1", {kFlipRows, kFlipColumns}},
                                           {"D4_+2", {kFlipRows, kFlipColumns}, {0, 0, 1}},
                                           {"D4_+4", {kFlipRows, kFlipColumns}, {0, 1, 1}},
                                           {"D4_x1", {kTranspose, kHalfTurn}},
                                           {"D4_x4", {kTranspose, kHalfTurn}, {0, 1, 1}},
                                           {"D8_1", {kTranspose, kQuarterTurn}},
                                           {"D8_4", {kTranspose, kQuarterTurn}, {0, 1, 1}}};
  return table;
}

/// About the middle of the soup's own box, so an odd side puts a mirror through cells and an even one between them.
const std::vector<Symmetry>& solid_symmetries() {
  static const std::vector<Symmetry> table{{"C1", {}},
                                           {"mirror", {kFlipPlanes}},
                                           {"mirror2", {kFlipRows, kFlipColumns}},
                                           {"mirror3", {kFlipRows, kFlipColumns, kFlipPlanes}},
                                           {"diagonal", {kTranspose}},
                                           {"rotate2", {kHalfTurn}},
                                           {"rotate3", {kThirdTurn}},
                                           {"rotate4", {kQuarterTurn}},
                                           {"inversion", {kInversion}},
                                           {"square", {kQuarterTurn, kTranspose}},
                                           {"cube", {kQuarterTurn, kTranspose, kThirdTurn}}};
  return table;
}

const Symmetry& symmetry_of(const Soups& soups) {
  std::vector<std::string_view> names;
  for (const Symmetry& symmetry : soups.size.flat() ? flat_symmetries() : solid_symmetries()) {
    if (symmetry.name == soups.symmetry) return symmetry;
    names.push_back(symmetry.name);
  }
  throw InputError(
      soups.size.flat()
          ? tr("flat soups have no symmetry \"{}\"; {}", excerpt(soups.symmetry), suggestion(soups.symmetry, names))
          : tr("3D soups have no symmetry \"{}\"; {}", excerpt(soups.symmetry), suggestion(soups.symmetry, names)));
}

void check_symmetry(const Symmetry& symmetry, const Soups& soups) {
  const std::vector<GridMap> kept = orientations_of(soups.rule, soups.size.flat());
  for (const GridMap& map : symmetry.generators) {
    if (std::none_of(kept.begin(), kept.end(), [&](const GridMap& own) { return own.images == map.images; })) {
      throw InputError(
          tr("the rule {} does not have the symmetry {}", to_string(soups.rule, soups.size), symmetry.name));
    }
    const Point sides = point_of(soups.size);
    const Point turned = map.of(sides);
    const bool fits = std::abs(turned.row) == sides.row && std::abs(turned.column) == sides.column;
    if (!fits && (!soups.size.flat() || symmetry.has(kTranspose))) {
      throw InputError(tr("the symmetry {} needs equal sides, not {}", symmetry.name, shape_text(soups.size)));
    }
  }
}

/// Some cells with all their images. In doubled coordinates, less `offset`, the centre is the origin.
Points with_images(Points cells, const Symmetry& symmetry, Point offset) {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (const GridMap& map : symmetry.generators) {
      const Point twice = map.of(cells[i] * 2 + offset) - offset;
      const Point image{twice.plane / 2, twice.row / 2, twice.column / 2};
      if (std::find(cells.begin(), cells.end(), image) == cells.end()) cells.push_back(image);
    }
  }
  return cells;
}

Points flat_images(Point cell, const Symmetry& symmetry) {
  Points seeds;
  // A diagonal mirror leaves half the soup to spare. With both diagonals, that half fills the gap beside the other.
  if (!symmetry.has(kTranspose) || cell.column >= cell.row) seeds.push_back(cell);
  if (symmetry.has(kTranspose) && symmetry.has(kHalfTurn) && cell.column <= cell.row) {
    seeds.push_back({0, -cell.column - symmetry.between.row, cell.row});
  }
  return with_images(seeds, symmetry, symmetry.between);
}

/// The first of a set of images decides them all.
Points solid_images(Point cell, const Symmetry& symmetry, Point sides) {
  const Points images = with_images({cell}, symmetry, Point{1, 1, 1} - sides);
  return *std::min_element(images.begin(), images.end()) == cell ? images : Points{};
}

}  // namespace

SoupMaker::SoupMaker(const Soups& soups) : soups_(soups) {
  const Symmetry& symmetry = symmetry_of(soups);
  check_symmetry(symmetry, soups);
  if (symmetry.generators.empty()) return;
  const Point sides = point_of(soups.size);
  for (Point at; at.plane < sides.plane; ++at.plane) {
    for (at.row = 0; at.row < sides.row; ++at.row) {
      for (at.column = 0; at.column < sides.column; ++at.column) {
        images_.push_back(soups.size.flat() ? flat_images(at, symmetry) : solid_images(at, symmetry, sides));
      }
    }
  }
}

void SoupMaker::draw_cells(std::uint64_t seed, Points& cells) const {
  const Draws draws(seed, Stream::fill, 0);
  const std::uint32_t alive_below = quota(soups_.density);
  const Point sides = point_of(soups_.size);
  cells.resize(soups_.size.cells());
  Point* next = cells.data();
  for (std::int32_t plane = 0; plane < sides.plane; ++plane) {
    const PlaneDraws in_plane = draws.plane(plane);
    for (std::int32_t row = 0; row < sides.row; ++row) {
      const RowDraws in_row = in_plane.row(row);
      for (std::int32_t column = 0; column < sides.column; ++column) {
        *next = {plane, row, column};  // A branch here would be guessed wrong half the time.
        next += in_row.at(column) >> 8 < alive_below ? 1 : 0;
      }
    }
  }
  cells.resize(static_cast<std::size_t>(next - cells.data()));
}

void SoupMaker::hash_cells(std::uint64_t number, Points& cells) const {
  const std::string text = *soups_.root + std::to_string(number);
  std::array<std::uint8_t, SHA256_DIGEST_SIZE> digest{};
  sha256_ctx hash;
  sha256_init(&hash);
  sha256_update(&hash, text.size(), reinterpret_cast<const std::uint8_t*>(text.data()));
  sha256_digest(&hash, digest.size(), digest.data());
  cells.resize(8 * digest.size());
  Point* next = cells.data();
  std::size_t bit = 0;
  for (std::int32_t row = 0; row < soups_.size.rows; ++row) {
    for (std::int32_t column = 0; column < soups_.size.columns; ++column, ++bit) {
      *next = {0, row, column};
      next += digest[bit / 8] >> (7 - bit % 8) & 1;
    }
  }
  cells.resize(static_cast<std::size_t>(next - cells.data()));
}

void SoupMaker::make(std::uint64_t sample, Points& cells) const {
  soups_.root ? hash_cells(sample, cells) : draw_cells(sample, cells);
  if (images_.empty()) return;
  const std::size_t plain = cells.size();
  for (std::size_t i = 0; i < plain; ++i) {
    const Points& images =
        images_[(cells[i].plane * soups_.size.rows + cells[i].row) * soups_.size.columns + cells[i].column];
    cells.insert(cells.end(), images.begin(), images.end());
  }
  cells.erase(cells.begin(), cells.begin() + static_cast<std::ptrdiff_t>(plain));
}

std::vector<std::string> symmetries(bool flat) {
  std::vector<std::string> names;
  for (const Symmetry& symmetry : flat ? flat_symmetries() : solid_symmetries()) names.emplace_back(symmetry.name);
  return names;
}

Scenario soup_scenario(const Soups& soups, std::uint64_t sample) {
  validate(soups);
  Scenario scenario(soups.size);
  scenario.rule = soups.rule;
  scenario.edges = Edges::none;
  if (!soups.root && soups.symmetry == "C1") {
    scenario.seed = sample;
    scenario.start.density = soups.density;
    return scenario;
  }
  Points cells;
  SoupMaker(soups).make(sample, cells);
  if (!cells.empty()) to_corner(cells);
  std::vector<Pattern::Run> runs;
  for (const Point cell : cells) runs.push_back({position_of(cell), 1, 0, std::nullopt});
  scenario.start.pattern = std::make_shared<Cells>(std::move(runs));
  scenario.start.pattern_name = (soups.size.flat() ? "xs0_" : "x3s0_") + spell_cells(cells);
  if (soups.size.flat() && soups.symmetry != "C1") {
    const std::int64_t side = 2 * std::max(soups.size.rows, soups.size.columns);
    scenario.shape = {side, side};
  }
  return scenario;
}

}  // namespace vida
