#include "vida/cells.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "model/chance.h"
#include "model/geometry.h"

namespace vida {
namespace {

using CellRun = Pattern::Run;

std::int64_t end_of(const CellRun& run) { return run.at.column + run.length; }

bool share_a_row(const CellRun& a, const CellRun& b) { return a.at.row == b.at.row && a.at.plane == b.at.plane; }

bool are_apart(const std::vector<CellRun>& sorted) {
  const auto overlap = [](const CellRun& a, const CellRun& b) { return share_a_row(a, b) && b.at.column < end_of(a); };
  return std::adjacent_find(sorted.begin(), sorted.end(), overlap) == sorted.end();
}

/// What is left of each run under the later ones, in order.
std::vector<CellRun> visible_parts(const std::vector<CellRun>& runs) {
  std::map<Position, CellRun, decltype(&comes_before)> laid(comes_before);
  const auto cut_at = [&](Position at) {
    const auto after = laid.lower_bound(at);
    if (after == laid.begin()) return after;
    CellRun& before = std::prev(after)->second;
    CellRun rest = before;
    rest.at = at;
    rest.length = end_of(before) - at.column;
    if (!share_a_row(before, rest) || rest.length <= 0) return after;
    before.length -= rest.length;
    return laid.emplace_hint(after, at, rest);
  };
  for (const CellRun& run : runs) {
    cut_at(run.at);
    const auto end = cut_at(run.at + Position{0, run.length, 0});
    laid.emplace_hint(laid.erase(laid.lower_bound(run.at), end), run.at, run);
  }
  std::vector<CellRun> parts;
  parts.reserve(laid.size());
  for (const auto& entry : laid) parts.push_back(entry.second);
  return parts;
}

std::vector<CellRun> in_order(std::vector<CellRun> runs) {
  const auto before = [](const CellRun& a, const CellRun& b) { return comes_before(a.at, b.at); };
  if (std::is_sorted(runs.begin(), runs.end(), before) && are_apart(runs)) return runs;
  std::vector<CellRun> sorted = runs;
  std::sort(sorted.begin(), sorted.end(), before);
  return are_apart(sorted) ? sorted : visible_parts(runs);
}

std::vector<CellRun> runs_at(const Pattern& pattern, Position corner) {
  std::vector<CellRun> runs;
  pattern.for_each_run([&](const CellRun& run) { runs.push_back({corner + run.at, run.length, run.age, run.genes}); });
  return runs;
}

std::vector<CellRun> runs_in(const BoardView& board, const Box& box) {
  std::vector<CellRun> runs;
  board.for_each_run(box, [&](const CellRun& run) { runs.push_back(run); });
  return runs;
}

}  // namespace

Orientation Orientation::flip(Axis axis) {
  Orientation flipped;
  flipped.reversed[static_cast<std::size_t>(axis)] = true;
  return flipped;
}

Orientation Orientation::turn(int quarters, Axis about) {
  const std::size_t first = (static_cast<std::size_t>(about) + 1) % 3;
  const std::size_t second = (first + 1) % 3;
  Orientation quarter;
  std::swap(quarter.from[first], quarter.from[second]);
  quarter.reversed[second] = true;
  Orientation turned;
  for (int i = 0; i < (quarters & 3); ++i) turned = turned.then(quarter);
  return turned;
}

std::vector<Orientation> Orientation::all(bool flat) {
  std::vector<Orientation> found;
  Orientation each;
  do {
    for (int flips = 0; flips < (flat ? 4 : 8); ++flips) {
      each.reversed = {(flips & 1) != 0, (flips & 2) != 0, (flips & 4) != 0};
      found.push_back(each);
    }
  } while (std::next_permutation(each.from.begin(), each.from.begin() + (flat ? 2 : 3)));
  return found;
}

Orientation Orientation::then(const Orientation& next) const {
  Orientation both;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto between = static_cast<std::size_t>(next.from[axis]);
    both.from[axis] = from[between];
    both.reversed[axis] = reversed[between] != next.reversed[axis];
  }
  return both;
}

Position Orientation::of(Position offset) const {
  const std::array old{offset.row, offset.column, offset.plane};
  const auto part = [&](std::size_t axis) {
    return old[static_cast<std::size_t>(from[axis])] * (reversed[axis] ? -1 : 1);
  };
  return {part(0), part(1), part(2)};
}

Shape Orientation::of(Shape shape) const {
  const Position sides = Orientation{from, {}}.of(Position{shape.rows, shape.columns, shape.planes});
  return {sides.row, sides.column, sides.plane};
}

Cells::Cells(std::vector<Run> runs) {
  std::erase_if(runs, [](const Run& run) { return run.length <= 0; });
  runs_ = in_order(std::move(runs));
  std::size_t kept = 0;
  for (Run run : runs_) {
    box_ = box_.joined({run.at, {1, run.length, 1}});
    if (run.age != 0) run.genes.reset();
    Run& last = runs_[kept == 0 ? 0 : kept - 1];
    const bool goes_on = kept != 0 && share_a_row(last, run) && end_of(last) == run.at.column;
    if (goes_on && last.age == run.age && last.genes == run.genes) {
      last.length += run.length;
    } else {
      runs_[kept++] = run;
    }
  }
  runs_.resize(kept);
  for (Run& run : runs_) run.at = run.at - box_.corner;
}

Cells::Cells(const Pattern& pattern, Position corner) : Cells(runs_at(pattern, corner)) {}

Cells::Cells(const BoardView& board, const Box& box) : Cells(runs_in(board, box)) {}

std::uint64_t Cells::alive() const {
  std::uint64_t count = 0;
  for (const Run& run : runs_) count += run.age == 0 ? run.length : 0;
  return count;
}

Shape Cells::extent() const { return empty() ? Shape{} : box_.shape; }

void Cells::for_each_run(const std::function<void(const Run&)>& visit) const {
  for (const Run& run : runs_) visit(run);
}

Cells Cells::moved(Position by) const {
  Cells elsewhere = *this;
  if (!empty()) elsewhere.box_.corner = box_.corner + by;
  return elsewhere;
}

Cells Cells::oriented(const Orientation& orientation) const {
  std::vector<Run> runs;
  for (const Run& run : runs_) {
    for (Position at = run.at; at.column < end_of(run); ++at.column) {
      runs.push_back({orientation.of(at), 1, run.age, run.genes});
    }
  }
  Cells turned(std::move(runs));
  turned.box_.corner = box_.corner;
  return turned;
}

Cells Cells::without_genes() const {
  std::vector<Run> runs = runs_at(*this, box_.corner);
  for (Run& run : runs) run.genes.reset();
  return Cells(std::move(runs));
}

std::uint64_t Cells::hash() const {
  std::uint64_t hash = 0;
  for (const Run& run : runs_) {
    const Genes genes = run.genes.value_or(Genes{});
    const std::int64_t kind = (run.genes ? 256 : run.age) | std::int64_t{genes[0] | genes[1] << 8 | genes[2] << 16}
                                                                << 9;
    for (const std::int64_t part : {run.at.plane, run.at.row, run.at.column, run.length, kind}) hash = fold(hash, part);
  }
  return hash;
}

}  // namespace vida
