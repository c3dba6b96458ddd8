// The live cells as a solid: the faces between them and anything else.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "vida/game.h"
#include "vida/image.h"

namespace vida {

/// In cells, from the corner of the box around them: to the right, up and towards someone who faces plane 1.
using MeshPoint = std::array<int, 3>;

/// One side of one cell. Faces are never merged, so their edges meet whole and the surface is closed.
struct Face {
  std::array<MeshPoint, 4> corners;  ///< Anticlockwise from outside.
  MeshPoint normal;
  Colour colour;
};

class Surface {
 public:
  /// `region` is as in PictureOptions, and on the board. Throws InputError if there are too many faces, or if the cells
  /// lie too far apart for single precision.
  Surface(const BoardView& board, const std::optional<Box>& region);

  std::uint64_t faces() const { return faces_; }
  MeshPoint size() const;
  void for_each_face(const std::function<void(const Face&)>& visit) const;

 private:
  struct Bar {
    Position at;
    std::int64_t end;  // Past its last column.
    Genes genes;
  };

  /// Visits each stretch of columns in which a bar has no neighbour one step away.
  template <class Visit>
  void for_each_bare_stretch(Visit visit) const;

  bool has_genes_;
  std::vector<Bar> bars_;  // By plane, row and column.
  Box box_;
  std::uint64_t faces_ = 0;
};

}  // namespace vida
