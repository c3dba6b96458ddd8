#include "app/play/board_window.h"

#include <algorithm>

#include "app/console.h"
#include "app/play/answers.h"
#include "app/play/page.h"
#include "app/signals.h"
#include "render/reading.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr std::uint64_t kMostCellsUnasked = 1'000'000;
constexpr std::int64_t kSpareColumns = 4;
/// For the rows' numbers beside a flat board.
constexpr int kUsualMargin = 5;
constexpr std::int64_t kWidestWindow = 1 << 16;

std::int64_t columns_around(const Box& cells, bool flat) {
  const std::int64_t needed = std::min(cells.shape.columns, kWidestWindow) + 2 * kSpareColumns;
  if (!flat) return needed;
  const std::int64_t square_cells = (board_page().columns - kUsualMargin) / 2;
  return needed <= square_cells ? square_cells : kWidestWindow;
}

/// Without edges, all that there is to see is the cells.
Box all_of_board(const Game& game) {
  const Box home{{}, game.scenario().shape};
  return game.scenario().edges == Edges::none ? game.bounds().value_or(Box{{}, {}}) : home;
}

void say_part(const Box& part, const Scenario& scenario) {
  const std::string rows = span_text(scenario, part, kRowAxis);
  const std::string columns = span_text(scenario, part, kColumnAxis);
  say(scenario.shape.flat() ? tr("Only a part is shown: rows {}, columns {}. Move it with \"view\".", rows, columns)
                            : tr_n("Only a part is shown: rows {}, columns {}, plane {}. Move it with \"view\".",
                                   "Only a part is shown: rows {}, columns {}, planes {}. Move it with \"view\".",
                                   part.shape.planes, rows, columns, span_text(scenario, part, kPlaneAxis)));
}

}  // namespace

BoardWindow::BoardWindow(const Game& game) { find_cells(game); }

Box BoardWindow::part_of(const Game& game) const {
  const Scenario& scenario = game.scenario();
  const TextPage page = board_page();
  if (whole_) return all_of_board(game);
  if (at_home_ && prints_whole(scenario.shape, page)) return {{}, scenario.shape};
  const Box space = scenario.space();
  Box room = space;
  if (scenario.edges == Edges::none) {
    // Only the numbers near the window need room.
    room = {corner_, {page.lines + page.columns, page.columns, scenario.shape.flat() ? 1 : page.columns}};
  }
  const Shape widest = page_shape(room, scenario.shape.flat(), whole_planes_, page);
  room.shape.columns = std::min(room.shape.columns, most_columns_);
  const bool shows_every_plane = !scenario.shape.flat() && widest.planes == space.shape.planes;
  const Shape shown = shows_every_plane ? widest : page_shape(room, scenario.shape.flat(), whole_planes_, page);
  const Position last = space.last();
  return {{std::clamp(corner_.row, space.corner.row, last.row - shown.rows + 1),
           std::clamp(corner_.column, space.corner.column, last.column - shown.columns + 1),
           std::clamp(corner_.plane, space.corner.plane, last.plane - shown.planes + 1)},
          shown};
}

/// At the edge, along an axis that the cells fill.
void BoardWindow::centre_on(const Box& cells, const Game& game) {
  const Shape board = game.scenario().space().shape;
  corner_ = cells.corner + Position{cells.shape.rows / 2, cells.shape.columns / 2, cells.shape.planes / 2};
  const Shape shown = part_of(game).shape;
  const auto start = [](std::int64_t first, std::int64_t count, std::int64_t window, std::int64_t side) {
    return count == side ? 0 : first + (count - window) / 2;
  };
  corner_ = {start(cells.corner.row, cells.shape.rows, shown.rows, board.rows),
             start(cells.corner.column, cells.shape.columns, shown.columns, board.columns),
             start(cells.corner.plane, cells.shape.planes, shown.planes, board.planes)};
}

void BoardWindow::find_cells(const Game& game) {
  const Scenario& scenario = game.scenario();
  const bool edges = scenario.edges != Edges::none;
  const std::optional<Box> cells = game.bounds();
  at_home_ = edges || !cells || Box{{}, scenario.shape}.contains(*cells);
  whole_planes_ = edges && (!cells || cells->shape.rows > board_page().lines / 2);
  if (!cells) return;
  most_columns_ = columns_around(*cells, scenario.shape.flat());
  centre_on(*cells, game);
}

void BoardWindow::follow_cells(const Game& game) {
  const Scenario& scenario = game.scenario();
  if (part_of(game) == scenario.space()) return;
  const std::optional<Box> cells = game.bounds();
  if (!cells) return;
  if (at_home_ && !Box{{}, scenario.shape}.contains(*cells)) {
    const bool showed_home = prints_whole(scenario.shape, board_page());
    at_home_ = false;
    if (showed_home) return find_cells(game);
  }
  // The width changes only when the cells outgrow it or need less than half, so that the planes keep their places.
  const std::int64_t needed = columns_around(*cells, scenario.shape.flat());
  if (needed != most_columns_ && (cells->shape.columns > most_columns_ || 2 * needed < most_columns_)) {
    most_columns_ = needed;
    return centre_on(*cells, game);
  }
  const Box part = part_of(game);
  const auto start = [](std::int64_t shown, std::int64_t window, std::int64_t first, std::int64_t count) {
    const bool outside = first < shown || first + count > shown + window;
    return outside && count <= window ? first - (window - count + 1) / 2 : shown;
  };
  corner_ = {start(part.corner.row, part.shape.rows, cells->corner.row, cells->shape.rows),
             start(part.corner.column, part.shape.columns, cells->corner.column, cells->shape.columns),
             start(part.corner.plane, part.shape.planes, cells->corner.plane, cells->shape.planes)};
}

void BoardWindow::choose(std::string_view answer, const Game& game, Dialogue& dialogue) {
  const Scenario& scenario = game.scenario();
  const WordAndRest choice = leading_word(answer);
  const bool all = word_of(answer) == Word::all;
  if (all) {
    const std::uint64_t cells = all_of_board(game).shape.cells();
    if (cells > kMostCellsUnasked &&
        !dialogue.confirm(tr("Print all {} cells on every turn? (yes, no)", grouped(cells)))) {
      return;
    }
  } else if (answer.empty()) {
    whole_ = false;
    find_cells(game);
  } else if (choice.word == Word::plane || (!scenario.shape.flat() && to_integer(answer))) {
    const std::int64_t plane = plane_answer(choice.rest, scenario);
    corner_ = part_of(game).corner;
    corner_.plane = plane;
  } else if (to_integers(answer)) {
    corner_ = position_answer(answer, scenario);
    most_columns_ = INT64_MAX;
  } else {
    throw InputError(tr("after \"view\" comes a position, \"plane\" and its number, or \"all\""));
  }
  whole_ = all;
  following_ = answer.empty();
  if (!following_ && scenario.edges == Edges::none) at_home_ = false;
}

void BoardWindow::show(const Game& game, const Game* before) {
  if (following_) follow_cells(game);
  const TextPage page = board_page();
  const Box part = part_of(game);
  draw_text_board(game, before, part, page, [&](const std::string& line) {
    print(line);
    return !whole_ || pending_signal() == 0;
  });
  say_items(text_legend(game.scenario(), before != nullptr, page), "  ");
  const bool hides_some = game.scenario().edges != Edges::none || game.figures().alive > 0;
  if (hides_some && !part.contains(all_of_board(game))) say_part(part, game.scenario());
}

}  // namespace vida
