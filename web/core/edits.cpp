#include "edits.h"

#include <utility>

#include "vida/cells.h"
#include "vida/setup.h"

namespace vida::web {
namespace {

Genes genes_in(const std::string& colour) {
  const auto rgb = std::stoul(colour.substr(1), nullptr, 16);
  return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8), static_cast<std::uint8_t>(rgb)};
}

/// What crosses an edge comes in at the opposite one, or is lost at a wall.
std::vector<Position> stamped(const Json& edit, const Scenario& scenario) {
  const auto wrapped = [](std::int64_t place, std::int64_t side) { return (place % side + side) % side; };
  const Shape shape = scenario.shape;
  std::vector<Position> cells;
  for (const Position offset : stamp_cells(edit.at("pattern"), edit.at("quarters"))) {
    Position at = edit.at("at").get<Position>() + offset;
    if (scenario.edges == Edges::wrap) {
      at = {wrapped(at.row, shape.rows), wrapped(at.column, shape.columns), wrapped(at.plane, shape.planes)};
    }
    if (scenario.space().contains(at)) cells.push_back(at);
  }
  return cells;
}

History::Drawing drawing_of(const Json& edit, const Game& board) {
  const std::string kind = edit.at("kind");
  if (kind == "clear") {
    return [](Game& game) { game.clear(game.bounds().value_or(Box{})); };
  }
  std::vector<Position> cells =
      kind == "stamp" ? stamped(edit, board.scenario()) : edit.at("cells").get<std::vector<Position>>();
  std::erase_if(cells, [&](Position at) { return board.cell(at).state == State::inert; });
  Cell cell;
  if (kind != "erase") cell = {State::alive, board.scenario().has_genes() ? genes_in(edit.at("colour")) : Genes{}, 0};
  return [cells = std::move(cells), cell](Game& game) {
    for (const Position at : cells) game.set_cell(at, cell);
  };
}

}  // namespace

Edit read_edit(const Json& edit, const Game& game) { return {count_in(edit.at("turn")), {drawing_of(edit, game)}}; }

std::vector<Position> stamp_cells(const std::string& pattern, int quarters) {
  SetupRequest request;
  request.file = pattern;
  const Cells cells = Cells(Game(read_setup(request).scenario)).oriented(Orientation::turn(quarters));
  const Shape shape = cells.extent();
  const Position middle{shape.rows / 2, shape.columns / 2, shape.planes / 2};
  std::vector<Position> offsets;
  for (const Pattern::Run& run : cells.runs()) {
    for (std::int64_t i = 0; i < run.length; ++i) offsets.push_back(run.at + Position{0, i, 0} - middle);
  }
  return offsets;
}

}  // namespace vida::web
