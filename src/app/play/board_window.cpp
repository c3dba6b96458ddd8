#include "app/play/board_window.h"

#include <algorithm>

#include "app/console.h"
#include "app/play/answers.h"
#include "app/play/page.h"
#include "app/signals.h"
#include "engine/access.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr std::uint64_t kMostCellsUnasked = 1'000'000;
constexpr std::int64_t kSpareColumns = 4;

std::int64_t columns_around(const Box& cells) {
  return cells.last().column - cells.corner.column + 1 + 2 * kSpareColumns;
}

/// Where a window starts to be centred on the cells from `first` to `last`; at the edge if they fill the side.
std::int64_t window_start(std::int64_t first, std::int64_t last, std::int64_t window, std::int64_t side) {
  return last - first + 1 == side ? 0 : std::max<std::int64_t>(0, (first + last + 1 - window) / 2);
}

void say_legend(const Scenario& scenario, const TextPage& page) {
  std::vector<std::string> items;
  const auto add = [&](const std::vector<TextLegendEntry>& entries) {
    for (const TextLegendEntry& entry : entries) items.push_back(entry.glyph + ' ' + entry.label);
  };
  add(cell_glyphs(scenario, page));
  const std::vector<TextLegendEntry> sites = site_glyphs(scenario, page);
  add(sites);
  if (!sites.empty()) items.push_back(tr("CAPITAL: alive on that site"));
  say_items(items, "  ");
}

void say_part(const BoardPart& part, Shape board) {
  const std::string rows = range_text(part.corner.row, part.shape.rows);
  const std::string columns = range_text(part.corner.column, part.shape.columns);
  say(board.flat() ? tr("Only a part is shown: rows {}, columns {}. Move it with \"view\".", rows, columns)
                   : tr_n("Only a part is shown: rows {}, columns {}, plane {}. Move it with \"view\".",
                          "Only a part is shown: rows {}, columns {}, planes {}. Move it with \"view\".",
                          part.shape.planes, rows, columns, range_text(part.corner.plane, part.shape.planes)));
}

}  // namespace

BoardWindow::BoardWindow(const Game& game) { find_cells(game); }

BoardPart BoardWindow::part_of(Shape board) const {
  const TextPage page = board_page();
  Shape shown = whole_ ? board : printable_shape(board, page);
  if (shown.planes < board.planes && most_columns_ < shown.columns) {
    shown = printable_shape({board.rows, most_columns_, board.planes}, page);
  }
  return {{std::min(corner_.row, board.rows - shown.rows), std::min(corner_.column, board.columns - shown.columns),
           std::min(corner_.plane, board.planes - shown.planes)},
          shown};
}

void BoardWindow::find_cells(const Game& game) {
  const std::optional<Box> cells = game.bounds();
  if (!cells) return;
  most_columns_ = columns_around(*cells);
  const Shape board = game.scenario().shape;
  const Shape shown = part_of(board).shape;
  corner_ = {window_start(cells->corner.row, cells->last().row, shown.rows, board.rows),
             window_start(cells->corner.column, cells->last().column, shown.columns, board.columns),
             window_start(cells->corner.plane, cells->last().plane, shown.planes, board.planes)};
}

void BoardWindow::follow_cells(const Game& game) {
  const Shape board = game.scenario().shape;
  if (part_of(board).shape == board) return;
  const std::optional<Box> cells = game.bounds();
  if (!cells) return;
  // The width changes only when the cells outgrow it or need less than half, so that the planes keep their places.
  const std::int64_t needed = columns_around(*cells);
  if (needed - 2 * kSpareColumns > most_columns_ || 2 * needed < most_columns_) most_columns_ = needed;
  const BoardPart part = part_of(board);
  corner_ = {following_start(part.corner.row, cells->corner.row, cells->last().row, part.shape.rows),
             following_start(part.corner.column, cells->corner.column, cells->last().column, part.shape.columns),
             following_start(part.corner.plane, cells->corner.plane, cells->last().plane, part.shape.planes)};
}

void BoardWindow::choose(std::string_view answer, const Game& game, Dialogue& dialogue) {
  const Shape board = game.scenario().shape;
  const WordAndRest choice = leading_word(answer);
  const bool all = word_of(answer) == Word::all;
  if (all) {
    const std::string question = tr("Print all {} cells on every turn? (yes, no)", grouped(board.cells()));
    if (board.cells() > kMostCellsUnasked && !dialogue.confirm(question)) return;
  } else if (answer.empty()) {
    whole_ = false;
    find_cells(game);
  } else if (choice.word == Word::plane || (!board.flat() && to_integer(answer))) {
    corner_.plane = whole_answer(choice.rest, 1, board.planes) - 1;
  } else if (to_integers(answer)) {
    corner_ = position_answer(answer, board);
    most_columns_ = INT64_MAX;
  } else {
    throw InputError(tr("after \"view\" comes a position, \"plane\" and its number, or \"all\""));
  }
  whole_ = all;
  following_ = answer.empty();
}

void BoardWindow::show(const Game& game) {
  if (following_) follow_cells(game);
  const Shape board = game.scenario().shape;
  const TextPage page = board_page();
  const BoardPart part = part_of(board);
  draw_text_board(game, part, page, [&](const std::string& line) {
    print(line);
    return !whole_ || pending_signal() == 0;
  });
  say_legend(game.scenario(), page);
  if (part.shape != board) say_part(part, board);
}

}  // namespace vida
