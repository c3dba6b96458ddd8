// The cells that a soup starts with.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/objects/points.h"
#include "vida/search.h"

namespace vida {

class SoupMaker {
 public:
  /// Throws InputError for a symmetry that is unknown, or that the soups' size or rule does not have.
  explicit SoupMaker(const Soups& soups);

  /// In any order, and perhaps some twice.
  void make(std::uint64_t sample, Points& cells) const;

 private:
  void draw_cells(std::uint64_t seed, Points& cells) const;
  void hash_cells(std::uint64_t number, Points& cells) const;

  Soups soups_;
  /// With a symmetry, what each cell of the plain soup becomes, by plane, row and column.
  std::vector<Points> images_;
};

}  // namespace vida
