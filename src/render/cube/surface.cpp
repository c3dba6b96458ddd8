#include "render/cube/surface.h"

#include <algorithm>
#include <tuple>

#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"
#include "vida/palette.h"

namespace vida {
namespace {

constexpr std::uint64_t kMostFaces = 16'000'000;  // Files of under 2 GB.
constexpr std::int64_t kMostMeshSide = 1 << 24;
constexpr std::array<Position, 6> kFaceSteps{{{0, -1, 0}, {0, 1, 0}, {-1, 0, 0}, {1, 0, 0}, {0, 0, -1}, {0, 0, 1}}};

[[noreturn]] void refuse_mesh() {
  throw InputError(tr("a mesh holds at most {} faces, within {} cells along each axis; choose a smaller region",
                      grouped(kMostFaces), grouped(kMostMeshSide)));
}

Face face_of_cell(MeshPoint low, MeshPoint normal, Colour colour) {
  const int axis = normal[0] != 0 ? 0 : normal[1] != 0 ? 1 : 2;
  const bool outer = normal[axis] > 0;
  low[axis] += outer ? 1 : 0;
  Face face{{low, low, low, low}, normal, colour};
  const int first = (axis + (outer ? 1 : 2)) % 3;
  const int second = (axis + (outer ? 2 : 1)) % 3;
  for (const int corner : {1, 2}) {
    ++face.corners[corner][first];
    ++face.corners[corner + 1][second];
  }
  return face;
}

}  // namespace

Surface::Surface(const BoardView& board, const std::optional<Box>& region) : has_genes_(board.scenario().has_genes()) {
  const Box space = board.scenario().space();
  Box wanted = region.value_or(space);
  if (wanted.shape.planes == 0) {
    wanted.corner.plane = space.corner.plane;
    wanted.shape.planes = space.shape.planes;
  }
  // Even a solid cube of more cells would have too many faces.
  if (!region && board.figures().alive > std::uint64_t{1} << 33) refuse_mesh();
  board.for_each_run(wanted, [&](const Pattern::Run& run) {
    if (run.age != 0) return;
    bars_.push_back({run.at, run.at.column + run.length, run.genes.value_or(Genes{})});
    box_ = box_.joined({run.at, {1, run.length, 1}});
    if (bars_.size() > kMostFaces / 2 ||
        std::max({box_.shape.rows, box_.shape.columns, box_.shape.planes}) > kMostMeshSide)
      refuse_mesh();
  });
  for_each_bare_stretch([&](const Bar&, Position, std::int64_t first, std::int64_t end) {
    faces_ += end - first;
    if (faces_ > kMostFaces) refuse_mesh();
  });
}

template <class Visit>
void Surface::for_each_bare_stretch(Visit visit) const {
  // For each step, the first bar that does not end before the present one's place, moved by that step.
  std::array<std::size_t, kFaceSteps.size()> nearest{};
  for (const Bar& bar : bars_) {
    for (std::size_t side = 0; side < kFaceSteps.size(); ++side) {
      const Position step = kFaceSteps[side];
      const Position start = bar.at + step;
      const std::int64_t end = bar.end + step.column;
      std::size_t& first = nearest[side];
      while (first < bars_.size() && std::tie(bars_[first].at.plane, bars_[first].at.row, bars_[first].end) <=
                                         std::tie(start.plane, start.row, start.column))
        ++first;
      std::int64_t column = start.column;
      for (std::size_t i = first; i < bars_.size() && column < end; ++i) {
        const Bar& other = bars_[i];
        if (other.at.plane != start.plane || other.at.row != start.row || other.at.column >= end) break;
        if (other.at.column > column) visit(bar, step, column - step.column, other.at.column - step.column);
        column = other.end;
      }
      if (column < end) visit(bar, step, column - step.column, bar.end);
    }
  }
}

MeshPoint Surface::size() const {
  return {static_cast<int>(box_.shape.columns), static_cast<int>(box_.shape.rows), static_cast<int>(box_.shape.planes)};
}

void Surface::for_each_face(const std::function<void(const Face&)>& visit) const {
  const MeshPoint sides = size();
  for_each_bare_stretch([&](const Bar& bar, Position step, std::int64_t first, std::int64_t end) {
    const MeshPoint normal{static_cast<int>(step.column), static_cast<int>(-step.row), static_cast<int>(-step.plane)};
    for (std::int64_t column = first; column < end; ++column) {
      const Position place = Position{bar.at.row, column, bar.at.plane} - box_.corner;
      const MeshPoint low{static_cast<int>(place.column), sides[1] - 1 - static_cast<int>(place.row),
                          sides[2] - 1 - static_cast<int>(place.plane)};
      visit(face_of_cell(low, normal, has_genes_ ? gene_colour(bar.genes) : position_colour(place, box_.shape)));
    }
  });
}

}  // namespace vida
