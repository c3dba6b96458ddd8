// Cells that repeat alone, and where they will be.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "analysis/objects/points.h"

namespace vida {

/// A box that moves steadily, and always holds some cells. At turn t it is from low + speed * t to high + speed * t.
struct Course {
  std::array<double, 3> low{};
  std::array<double, 3> high{};
  std::array<double, 3> speed{};
};

/// Whether cells in the two boxes could share a neighbour at that turn or any later one.
bool may_meet(const Course& a, const Course& b, std::int64_t turn);

/// The life of a group of cells that repeats alone: one object, or several that stand close together.
struct Orbit {
  /// From its phases, of which the first has its corner at the origin.
  Orbit(std::vector<Points> all_phases, Point move_in_a_period);

  std::int64_t period() const { return static_cast<std::int64_t>(phases.size()); }
  bool travels() const { return move != Point{}; }

  std::vector<Points> phases;
  Point move;
  Points envelope;  ///< Every cell that is alive in some phase.
  Span span;        ///< Of the envelope.
  Course course;
  /// Its objects, by their numbers in the Classifier, once they have been asked for.
  mutable std::vector<std::size_t> objects;
};

/// An orbit that was in its first phase, with its corner there, at some turn.
struct Placed {
  const Orbit* orbit = nullptr;
  Point corner;
  std::int64_t turn = 0;

  /// Appends its cells at any turn, earlier ones too.
  void add_cells(std::int64_t at_turn, Points& cells) const;
  std::uint64_t alive(std::int64_t at_turn) const;
  Course course() const;
  Span envelope_span() const { return {corner + orbit->span.low, corner + orbit->span.high}; }
};

}  // namespace vida
