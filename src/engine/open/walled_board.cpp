#include "engine/open/walled_board.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "system/machine.h"

namespace vida {
namespace {

/// In a flat soup, bricks have a word awake for about so many births and deaths.
constexpr std::uint64_t kChangesForWord = 4;

/// The most that a board may have for each word that is awake. Bricks and tiles are at their best with only a rule, and
/// a flat board at its worst with genes.
double most_words_for_one_awake(const Scenario& game) {
  return has_only_rule(game) || (game.shape.flat() && game.has_genes()) ? 4 : 8;
}

std::int64_t margin_for(Shape cells) {
  const std::int64_t side = std::min({cells.rows, cells.columns, cells.flat() ? cells.rows : cells.planes});
  return std::max<std::int64_t>(side / 16, cells.flat() ? 48 : 16);
}

/// The cells and their margin, in as few words as hold them. For strips those are whole vectors, which start where the
/// words of space do, as bricks expect.
Box box_around(const Box& cells, const Scenario& game) {
  const std::int64_t margin = margin_for(cells.shape);
  const Position around{margin, margin, game.shape.flat() ? 0 : margin};
  Box box = Box::between(cells.corner - around, cells.last() + around);
  const bool strips = has_only_rule(game) && game.shape.flat();
  const std::int64_t before = strips ? box.corner.column & 63 : (-box.shape.columns & 63) / 2;
  box.corner.column -= before;
  box.shape.columns = round_up(before + box.shape.columns, strips ? 64 * strip_kernels().lanes : 64);
  return box;
}

Scenario walled_scenario(Scenario game, Shape shape) {
  game.shape = shape;
  game.edges = Edges::walls;
  game.start = {};
  return game;
}

std::int64_t least_gap(const Box& cells, const Box& box) {
  const Position before = cells.corner - box.corner;
  const Position after = box.last() - cells.last();
  const std::int64_t in_plane = std::min({before.row, after.row, before.column, after.column});
  return box.shape.flat() ? in_plane : std::min({in_plane, before.plane, after.plane});
}

/// Calls `visit(at)` for the first cell of each row of a box.
template <class Visit>
void for_each_row_of(const Box& box, const Visit& visit) {
  if (box.empty()) return;
  for (Position at = box.corner; at.plane <= box.last().plane; ++at.plane) {
    for (at.row = box.corner.row; at.row <= box.last().row; ++at.row) visit(at);
  }
}

/// The 64 cells of one of a grid's arrays from a position in space on, in a row that it has.
Word word_at(const Grid& grid, const Word* bits, Position at) {
  const Position own = at - grid.origin;
  return bits_from({bits + grid.layout.word_index(own.plane, own.row), static_cast<std::size_t>(grid.layout.words)},
                   own.column);
}

}  // namespace

void copy_cells(const Grid& from, const Grid& to) {
  const Box both = from.box().overlap(to.box());
  const std::int64_t first = both.corner.column - ((both.corner.column - to.origin.column) & 63);
  const std::int64_t last = both.last().column;
  for_each_row_of(both, [&](const Position at) {
    const auto copy_bits = [&](const Word* in, Word* out) {
      out += to.layout.word_index(at - to.origin);
      Word any = 0;
      for (std::int64_t column = first; column <= last; column += 64, ++out) {
        const Word cells = word_at(from, in, {at.row, column, at.plane});
        if (cells != 0) *out |= cells;
        any |= cells;
      }
      return any != 0;
    };
    for (int bit = 0; bit < fade_bits(from.states); ++bit) copy_bits(from.fade[bit], to.fade[bit]);
    if (!copy_bits(from.alive, to.alive) || !from.has_genes()) return;
    for (int gene = 0; gene < 3; ++gene) {
      std::memcpy(to.genes[gene] + to.layout.gene_index(at - to.origin),
                  from.genes[gene] + from.layout.gene_index(at - from.origin), both.shape.columns);
    }
  });
}

bool has_cells_in(const Grid& grid, const Box& box) {
  Word cells = 0;
  for_each_row_of(grid.box().overlap(box), [&](Position at) {
    at.column = box.corner.column;
    cells |= word_at(grid, grid.alive, at);
    for (const Word* bits : grid.fade_arrays()) cells |= word_at(grid, bits, at);
  });
  return cells != 0;
}

WalledBoard::WalledBoard(const Stepper& game, const Kernels& kernels, const Box& cells, std::uint64_t alive,
                         std::uint64_t awake_words)
    : DenseStepper(walled_scenario(game.scenario(), box_around(cells, game.scenario()).shape), game.options(), nullptr,
                   kernels),
      room_(margin_for(cells.shape)),
      least_room_(room_ / 4),
      awake_words_(awake_words) {
  expect_cells(box_around(cells, game.scenario()).corner, cells, alive);
}

bool WalledBoard::suits(const Plan& plan) { return !plan.has_portals && plan.scenario.start.inert.empty(); }

bool WalledBoard::pays(const Stepper& game, const Box& cells, std::uint64_t awake_words) {
  if (std::max({cells.shape.rows, cells.shape.columns, cells.shape.planes}) > kMaxSide / 2) return false;
  const Box box = box_around(cells, game.scenario());
  const double words =
      static_cast<double>(box.shape.rows * box.shape.planes) * static_cast<double>(box.shape.columns) / 64;
  if (words > most_words_for_one_awake(game.scenario()) * static_cast<double>(awake_words) ||
      !Box::everywhere().contains(box))
    return false;
  const double bytes =
      bytes_needed(walled_scenario(game.scenario(), box.shape), game.options(), slab_of(box.shape, 0, 1), false);
  // The cells must be able to move on from it too.
  return 3 * bytes < static_cast<double>(usable_memory());
}

void WalledBoard::for_each_stretch(const Box& box, const StretchVisitor& visit) const {
  const Box part = box.overlap(grid().box());
  if (part.empty() || grid().origin.column % 64 == 0) return DenseStepper::for_each_stretch(box, visit);
  // A stretch starts with a word of space, so each row is first copied to one that does.
  const std::int64_t first = part.corner.column & -64;
  const Shape shape{1, round_up(part.last().column + 1 - first, 64), 1};
  Storage row({shape, Edges::walls, {0, 1}}, grid().states, GridNeeds(scenario(), options()), false);
  DenseStepper::for_each_stretch(part, [&](const Stretch& own) {
    row.origin = {own.first.row, first, own.first.plane};
    row.erase_band({0, 0, 1});
    copy_cells(grid(), row);
    visit(row.stretch(0, 0));
  });
}

/// All layers are first laid over each other, which takes far less time than a look at each row.
std::optional<Box> WalledBoard::bounds() const {
  const Grid& board = grid();
  const Layout& layout = board.layout;
  const bool flat = layout.shape.flat();
  std::vector<Word> overlay(rows_per_layer(layout.shape) * layout.pitch);
  const auto lay_over = [&](const Word* bits, std::int64_t layer) {
    bits += layer * (flat ? layout.pitch : layout.plane_pitch);
    Word any = 0;
    for (Word& word : overlay) {
      any |= *bits;
      word |= *bits++;
    }
    return any;
  };
  Box layers;
  for (std::int64_t layer = 0; layer < layer_count(layout.shape); ++layer) {
    Word any = lay_over(board.alive, layer);
    for (int bit = 1; bit < fade_bits(board.states); ++bit) any |= lay_over(board.fade[bit], layer);
    if (any != 0) layers = layers.joined({flat ? Position{layer, 0, 0} : Position{0, 0, layer}, {1, 1, 1}});
  }
  if (layers.empty()) return std::nullopt;
  Box in_layer;
  for (std::int64_t i = 0; i < std::ssize(overlay); ++i) {
    if (overlay[i] == 0) continue;
    const Position at{i / layout.pitch, i % layout.pitch * 64, 0};
    in_layer = in_layer.joined(Box::between(at + Position{0, __builtin_ctzll(overlay[i]), 0},
                                            at + Position{0, 63 - __builtin_clzll(overlay[i]), 0}));
  }
  return Box::between(board.origin + layers.corner + in_layer.corner, board.origin + layers.last() + in_layer.last());
}

/// A flat board wakes whole strips, or rows with genes, so the last stirrings of a soup would keep it all busy.
std::uint64_t WalledBoard::busy_words(std::uint64_t alive) const {
  if (!scenario().shape.flat()) return awake_words_;
  if (has_only_rule(scenario())) return std::min(awake_words_, changes_ / kChangesForWord);
  return scenario().has_genes() ? std::min(awake_words_, alive) : awake_words_;
}

bool WalledBoard::has_room() {
  if (room_ > 0) return true;
  const std::optional<Box> cells = bounds();
  const std::int64_t gap = cells ? least_gap(*cells, grid().box()) : 0;
  room_ = gap < least_room_ ? 0 : gap;
  return room_ > 0;
}

std::span<const Tally> WalledBoard::play_in_room(Pass pass) {
  pass.most_turns = std::min<std::uint64_t>(pass.most_turns, room_);
  draw_sites(pass.first_turn);
  const std::span<const Tally> tallies = play(pass);
  room_ -= std::ssize(tallies);
  awake_words_ = tallies.back().words;
  changes_ = tallies.back().changes.born + tallies.back().changes.died;
  return tallies;
}

}  // namespace vida
