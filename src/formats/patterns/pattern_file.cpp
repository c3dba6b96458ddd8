#include "formats/patterns/pattern_file.h"

#include <algorithm>
#include <utility>

#include "formats/patterns/pattern_readers.h"
#include "model/geometry.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

/// What one pass over the runs learns.
struct RunMeasure {
  Position first{kFarthestCoordinate, kFarthestCoordinate, 0};
  Position end{-kFarthestCoordinate, -kFarthestCoordinate, 1};
  std::uint64_t runs = 0;
  std::uint64_t live_cells = 0;
  std::uint64_t cells_in_long_runs = 0;
  int oldest_age = 0;
  bool has_genes = false;

  void add(const Pattern::Run& run) {
    first = {std::min(first.row, run.at.row), std::min(first.column, run.at.column),
             std::min(first.plane, run.at.plane)};
    end = {std::max(end.row, run.at.row + 1), std::max(end.column, run.at.column + run.length),
           std::max(end.plane, run.at.plane + 1)};
    ++runs;
    const auto length = static_cast<std::uint64_t>(run.length);
    if (run.age == 0) live_cells += std::min(length, UINT64_MAX - live_cells);
    if (run.length >= kLongRun) cells_in_long_runs += std::min(length, UINT64_MAX - cells_in_long_runs);
    oldest_age = std::max<int>(oldest_age, run.age);
    has_genes = has_genes || run.genes.has_value();
  }
};

/// One pass over a file, as a PatternReader makes it.
using PatternPass = std::function<std::optional<Shape>(PatternFile& file, const RunVisitor& visit)>;

/// Reads its source again on each visit, so that it takes no memory for its cells.
class StreamedPattern final : public Pattern {
 public:
  StreamedPattern(std::string name, FileKind kind, PatternPass pass, Position corner, Shape extent, std::uint64_t runs)
      : name_(std::move(name)), kind_(kind), pass_(std::move(pass)), corner_(corner), extent_(extent), runs_(runs) {}

  Shape extent() const override { return extent_; }

  void for_each_run(const RunVisitor& visit) const override {
    PatternFile known_already;
    known_already.name = name_;
    known_already.kind = kind_;
    std::uint64_t runs = 0;
    pass_(known_already, [&](Run run) {
      run.at = run.at - corner_;
      if (!extent_.contains(run.at) || run.length > extent_.columns - run.at.column) fail_as_changed();
      ++runs;
      visit(run);
    });
    if (runs != runs_) fail_as_changed();
  }

 private:
  [[noreturn]] void fail_as_changed() const { throw Error(tr("{} has changed since it was opened", name_)); }

  std::string name_;
  FileKind kind_;
  PatternPass pass_;
  Position corner_;  // In the reader's coordinates.
  Shape extent_;
  std::uint64_t runs_;
};

void read_in_passes(const PatternPass& pass, PatternFile& file) {
  RunMeasure measure;
  const std::optional<Shape> box = pass(file, [&](const Pattern::Run& run) { measure.add(run); });
  const Position before{std::min<std::int64_t>(measure.first.row, 0), std::min<std::int64_t>(measure.first.column, 0),
                        measure.first.plane};
  const Position corner = box || measure.runs == 0 ? before : measure.first;
  const Position sides = measure.end - corner;
  const Shape least = box.value_or(Shape{});
  const Shape extent{std::max(sides.row, least.rows), std::max(sides.column, least.columns),
                     std::max(sides.plane, least.planes)};
  if (file.from_middle) file.from_middle = *file.from_middle + corner;
  if (file.absolute()) file.flat = extent.flat();
  if (file.absolute()) file.corner = corner;
  file.live_cells = measure.live_cells;
  file.cells_in_long_runs = measure.cells_in_long_runs;
  file.oldest_age = measure.oldest_age;
  file.has_genes = measure.has_genes;
  file.pattern = std::make_shared<StreamedPattern>(file.name, file.kind, pass, corner, extent, measure.runs);
}

void read_streamed(const Source& source, PatternReader reader, PatternFile& file) {
  const auto pass = [source, reader](PatternFile& stated, const RunVisitor& visit) {
    LineReader text(source);
    return reader(text, stated, visit);
  };
  read_in_passes(pass, file);
}

}  // namespace

Position PatternFile::corner_on(Shape shape) const {
  if (corner) return *corner;
  if (from_middle) return Position{shape.rows / 2, shape.columns / 2, shape.planes / 2} + *from_middle;
  return centred_corner(shape, pattern->extent());
}

std::optional<std::string> PatternFile::why_not_under(const Rule& played, Shape shape) const {
  if (oldest_age <= played.states - 2) return std::nullopt;
  return tr("{}: its fading cells need a rule of at least {} states, and {} has {}", name, oldest_age + 2,
            to_string(played, shape), played.states);
}

PatternFile read_pattern(const Source& source) { return read_pattern(source, file_kind(source)); }

PatternFile read_pattern(const Source& source, FileKind kind) {
  PatternFile file;
  file.name = source.name();
  file.kind = kind;
  switch (file.kind) {
    case FileKind::scenario: throw InputError(tr("{}: this is a scenario, not a pattern or a cell list", file.name));
    case FileKind::saved_game:
      throw InputError(tr("{}: this is a saved game, not a pattern or a cell list", file.name));
    case FileKind::rle:
    case FileKind::rle3: read_streamed(source, read_rle, file); break;
    case FileKind::cells: read_streamed(source, read_cells, file); break;
    case FileKind::life105:
    case FileKind::life106: read_streamed(source, read_life, file); break;
    case FileKind::cell_list: read_streamed(source, read_cell_list, file); break;
    case FileKind::grid: read_streamed(source, read_grid, file); break;
    case FileKind::array:
      read_in_passes(
          [source](PatternFile& stated, const RunVisitor& visit) { return read_array(source, stated, visit); }, file);
      break;
    case FileKind::macrocell: {
      LineReader text(source);
      read_macrocell(text, file);
    }
  }
  return file;
}

}  // namespace vida
