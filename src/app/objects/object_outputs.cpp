#include "app/objects/object_outputs.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <system_error>
#include <utility>

#include "app/objects/object_table.h"
#include "formats/board_file.h"
#include "formats/io/output_file.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "vida/cells.h"
#include "vida/error.h"
#include "vida/picture_files.h"

namespace vida {
namespace {

bool is_object_table(const OutputName& name) { return name.shown() == "-" || format_extension(name.shown()) == ".csv"; }

bool is_object_sheet(const OutputName& name) {
  const std::optional<BoardFormat> format = find_board_format(name.shown());
  return format && is_picture(*format);
}

/// File systems take names of up to 255 bytes.
std::string code_in_file_name(const std::string& code) {
  constexpr std::size_t kLongest = 180;
  if (code.size() <= kLongest) return code;
  return fmt::format("{}_{:016x}", code.substr(0, kLongest), XXH3_64bits(code.data(), code.size()));
}

Cells cells_of_object(const Object& object) {
  const CodedPattern pattern = read_code(object.code).value();
  std::vector<Pattern::Run> runs;
  runs.reserve(pattern.cells.size());
  for (const Position at : pattern.cells) runs.push_back({at, 1, 0, std::nullopt});
  return Cells(std::move(runs));
}

}  // namespace

ObjectOutputs::ObjectOutputs(const Options& options, const Scenario& scenario)
    : options_(options), rule_(scenario.rule), flat_(scenario.shape.flat()) {
  for (const std::string& typed : options.out) {
    const OutputName& name = names_.emplace_back(typed, scenario.seed, "code");
    if (name.is_series()) {
      Object cell;
      cell.code = "xs1_1";
      check_board_file(name.shown(), scenario_of(cell), options.picture);
    } else if (!is_object_table(name) && !is_object_sheet(name)) {
      throw InputError(tr("--out {}: use .csv for the table, .png for a sheet, or a name such as {} for each object",
                          printable(typed), flat_ ? "'{code}.rle'" : "'{code}.rle3'"));
    }
  }
}

bool ObjectOutputs::check(std::vector<PlannedOutput> others) const {
  for (const OutputName& name : names_) {
    std::error_code reported_by_the_check;
    const std::filesystem::path folder = std::filesystem::path(name.with("a")).parent_path();
    if (name.is_series() && folder == std::filesystem::path(name.with("b")).parent_path()) {
      std::filesystem::create_directories(folder, reported_by_the_check);
    }
    others.push_back({"--out", name});
  }
  std::vector<std::string> inputs;
  if (!options_.setup.file.empty()) inputs.push_back(options_.setup.file);
  return check_destinations(others, inputs, options_.json);
}

/// With room around it, for the formats that state a board.
Scenario ObjectOutputs::scenario_of(const Object& object) const {
  auto cells = std::make_shared<Cells>(cells_of_object(object));
  const Shape box = cells->extent();
  const std::int64_t side = std::max({box.rows, box.columns, box.planes}) + 16;
  Scenario scenario(flat_ ? Shape{box.rows + 4, box.columns + 4} : Shape{side, side, side});
  scenario.rule = rule_;
  scenario.edges = Edges::none;
  scenario.start.pattern = std::move(cells);
  return scenario;
}

void ObjectOutputs::write_sheet(const std::vector<ObjectCount>& objects, const std::string& title,
                                const std::string& path) const {
  std::vector<ObjectCount> ordered = objects;
  // A sheet holds only so many, and spaceships are what people look for.
  std::stable_partition(ordered.begin(), ordered.end(), [](const Object& one) { return one.kind == Kind::spaceship; });
  std::vector<SheetEntry> entries;
  entries.reserve(ordered.size());
  for (const ObjectCount& object : ordered) {
    entries.push_back(
        {cells_of_object(object), object.name.empty() ? object.code : object.name, grouped(object.count)});
  }
  save(draw_sheet(entries, title, !flat_, options_.picture), path);
}

void ObjectOutputs::write(const std::vector<ObjectCount>& objects, bool with_samples, const std::string& title,
                          Attempts& attempts) const {
  for (const OutputName& name : names_) {
    const auto write_one = [&] {
      if (!name.is_series()) {
        return is_object_table(name) ? write_file(name.shown(), objects_as_csv(objects, with_samples))
                                     : write_sheet(objects, title, name.shown());
      }
      BoardFileOptions file;
      file.picture = options_.picture;
      file.one_of_many = true;
      for (const Object& object : objects) {
        write_board_file(name.with(code_in_file_name(object.code)), Game(scenario_of(object), {1}), file);
      }
    };
    attempts.attempt(name.shown(), [&] { options_.team.lead(write_one); });
  }
}

}  // namespace vida
