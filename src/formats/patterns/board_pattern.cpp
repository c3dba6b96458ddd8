#include "formats/patterns/board_pattern.h"

#include <utility>

#include "model/row_runs.h"

namespace vida {
namespace {

class BoardPattern final : public Pattern {
 public:
  explicit BoardPattern(Game game) : game_(std::move(game)) {}

  Shape extent() const override { return game_.scenario().shape; }

  void for_each_run(const std::function<void(const Run&)>& visit) const override {
    Row cells;
    for (std::int64_t plane = 0; plane < extent().planes; ++plane) {
      for (std::int64_t row = 0; row < extent().rows; ++row) {
        game_.read_row(plane, row, cells);
        for_each_run_in(cells, extent().columns, [&](std::int64_t first, std::int64_t length, int state) {
          if (state != 1 || cells.genes[0].empty()) {
            return visit({{row, first, plane}, length, static_cast<std::uint8_t>(state - 1), std::nullopt});
          }
          for (std::int64_t i = first; i < first + length; ++i) visit({{row, i, plane}, 1, 0, cells.cell(i).genes});
        });
      }
    }
  }

 private:
  Game game_;
};

}  // namespace

Scenario scenario_from_board(Game game) {
  Scenario scenario = game.scenario();
  std::vector<Position> inert = std::move(scenario.start.inert);
  scenario.start = {};
  scenario.start.inert = std::move(inert);
  scenario.start.at = Position{};
  scenario.start.pattern = std::make_shared<BoardPattern>(std::move(game));
  return scenario;
}

}  // namespace vida
