// What groups of cells do alone, and which objects they are. It remembers its answers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/objects/codes.h"
#include "analysis/objects/grid.h"
#include "analysis/objects/orbit.h"
#include "vida/objects.h"

namespace vida {

/// For one rule, of two states and without birth on 0, and one thread. No answer depends on the earlier ones.
class Classifier {
 public:
  Classifier(const Rule& rule, bool flat);
  Classifier(const Classifier&) = delete;
  Classifier& operator=(const Classifier&) = delete;

  const GridRule& rule() const { return rule_; }

  /// The cells as they stand at that turn, if they come back within so many turns alone.
  std::optional<Placed> place(const Points& cells, std::int64_t turn, std::int64_t longest_period);

  /// The numbers of its objects, with repeats.
  const std::vector<std::size_t>& objects_in(const Orbit& orbit);
  const Object& object(std::size_t number) const { return objects_[number]; }

  /// Keeps its memory bounded. No Placed from before the call may be used after it.
  void forget_if_full();

 private:
  struct PointsHash {
    std::size_t operator()(const Points& cells) const;
  };

  std::unique_ptr<Orbit> follow(const Points& cells, std::int64_t longest_period);
  std::size_t number_of(const Orbit& orbit);

  GridRule rule_;
  Grid grid_;
  std::vector<GridMap> orientations_;
  std::unordered_map<Points, std::unique_ptr<Orbit>, PointsHash> orbits_;
  std::size_t cells_kept_ = 0;
  std::vector<Object> objects_;
  std::unordered_map<std::string, std::size_t> numbers_;
  Points at_corner_;
};

/// Commonest first, and then by code.
void sort_commonest_first(std::vector<ObjectCount>& objects);

}  // namespace vida
