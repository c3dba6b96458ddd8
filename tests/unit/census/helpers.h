#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "analysis/objects/points.h"
#include "vida/cells.h"
#include "vida/game.h"
#include "vida/objects.h"

namespace vida {

using Counted = std::map<std::string, std::uint64_t>;

inline Counted by_code(const std::vector<ObjectCount>& objects) {
  Counted counted;
  for (const ObjectCount& object : objects) counted[object.code] = object.count;
  return counted;
}

/// A code's cells, with their corner there.
inline Cells coded(const std::string& code, Position corner = {}, Orientation orientation = {}) {
  const CodedPattern pattern = read_code(code).value();
  std::vector<Pattern::Run> runs;
  runs.reserve(pattern.cells.size());
  for (const Position at : pattern.cells) runs.push_back({at + corner, 1, 0, std::nullopt});
  return Cells(runs).oriented(orientation);
}

inline Scenario space_of(const std::string& rule, Shape shape = {16, 16}, Edges edges = Edges::none) {
  Scenario scenario(shape);
  scenario.rule = parse_rule(rule, shape);
  scenario.edges = edges;
  return scenario;
}

inline Game game_with(const std::vector<Cells>& patterns, const Scenario& scenario = space_of("B3/S23")) {
  Game game(scenario, {1});
  for (const Cells& cells : patterns) game.write(cells, cells.box().corner);
  return game;
}

inline Points points_in(const Game& game) {
  Points cells;
  game.for_each_run(Box::everywhere(), [&](const Pattern::Run& run) {
    for (std::int64_t i = 0; i < run.length; ++i) cells.push_back(point_of(run.at + Position{0, i, 0}));
  });
  return cells;
}

}  // namespace vida
