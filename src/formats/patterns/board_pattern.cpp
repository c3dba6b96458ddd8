#include "formats/patterns/board_pattern.h"

#include <utility>

#include "vida/tree.h"

namespace vida {
namespace {

class BoardPattern final : public Pattern {
 public:
  BoardPattern(Game game, const Box& box) : game_(std::move(game)), box_(box) {}

  Shape extent() const override { return box_.shape; }

  void for_each_run(const RunVisitor& visit) const override {
    game_.for_each_run(box_, [&](const Run& run) { visit({run.at - box_.corner, run.length, run.age, run.genes}); });
  }

 private:
  Game game_;
  Box box_;
};

}  // namespace

Scenario scenario_from_board(Game game) {
  Scenario scenario = game.scenario();
  std::vector<Position> inert = std::move(scenario.start.inert);
  scenario.start = {};
  scenario.start.inert = std::move(inert);
  const std::optional<Box> box = game.bounds();
  if (!box) return scenario;
  scenario.start.at = box->corner;
  if (game.stepping() == Stepping::hashlife) {
    scenario.start.pattern = std::make_shared<Tree>(game);
  } else {
    scenario.start.pattern = std::make_shared<BoardPattern>(std::move(game), *box);
  }
  return scenario;
}

}  // namespace vida
