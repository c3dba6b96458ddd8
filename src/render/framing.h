// The box that a series of pictures shows as the turns go by.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "vida/framing.h"

namespace vida {

/// The part of shown_box that the scenario and the options decide. Nothing if it depends on the cells.
std::optional<Box> settled_box(const Scenario& scenario, const PictureOptions& options);

/// Keeps its box for as long as that holds the cells, so that they are seen to move in it.
class Tracker {
 public:
  explicit Tracker(const PictureOptions& options) : options_(options) {}

  /// As Film::look_ahead.
  void look_ahead(const Game& game, std::uint64_t last_turn, std::uint64_t every, const std::function<bool()>& stop);
  Box next(const BoardView& board);

 private:
  PictureOptions options_;
  std::optional<Box> frame_;
};

}  // namespace vida
