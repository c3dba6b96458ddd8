#include "formats/scenario/scenario_file.h"

#include <filesystem>
#include <utility>

#include "formats/named_source.h"
#include "formats/scenario/scenario_draft.h"
#include "model/geometry.h"
#include "model/inheritance.h"
#include "model/rule_suffixes.h"
#include "model/sites.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "text/words.h"

namespace vida {
namespace {

/// Only a macrocell has more, and it may have too many to visit.
constexpr std::uint64_t kMostComparedCells = 2'000'000'000;

[[noreturn]] void refuse_scenario_file(std::string_view reason) {
  throw InputError(tr("a scenario file cannot hold this start, because {}; save the game as .vida instead", reason));
}

[[noreturn]] void refuse_long_scenario() {
  refuse_scenario_file(tr("its cells take more than {}", byte_size(kMaxScenarioBytes)));
}

std::uint64_t pattern_fingerprint(const Pattern& pattern) {
  std::uint64_t hash = 0;
  pattern.for_each_run([&](const Pattern::Run& run) {
    const std::int64_t genes = run.genes ? (*run.genes)[0] << 16 | (*run.genes)[1] << 8 | (*run.genes)[2] : -1;
    for (const std::int64_t part :
         {run.at.row, run.at.column, run.at.plane, run.length, std::int64_t{run.age}, genes}) {
      hash = fold(hash, static_cast<std::uint64_t>(part));
    }
  });
  return hash;
}

struct PatternReference {
  std::string name;
  Position origin;  ///< From what `at` places to the pattern's corner.
};

/// How a scenario in `folder` finds this very pattern, if it can.
std::optional<PatternReference> pattern_reference(const Start& start, const std::string& folder) {
  if (start.pattern_name.empty() || start.pattern_name == "-") return std::nullopt;
  try {
    std::error_code failed;
    std::filesystem::path name = start.pattern_name;
    if (exists(name, failed) && !is_directory(name, failed) && name.is_relative())
      name = relative(name, folder, failed);
    if (failed || printable(name.string()) != name) return std::nullopt;
    if (is_other(std::filesystem::status(folder / name, failed))) return std::nullopt;
    const PatternFile found = read_pattern(open_named_source(name, folder).source);
    if (found.live_cells > kMostComparedCells
            ? found.pattern->extent() == start.pattern->extent()
            : pattern_fingerprint(*found.pattern) == pattern_fingerprint(*start.pattern)) {
      return PatternReference{name, found.origin()};
    }
  } catch (const InputError&) {
    // The file has gone or changed, so the cells will be listed.
  }
  return std::nullopt;
}

class ScenarioWriter {
 public:
  explicit ScenarioWriter(const Scenario& scenario) : scenario_(scenario) {}

  std::string write(const std::string& folder) {
    add("size", sides(scenario_.shape));
    add("rule", in_quotes(to_string(scenario_.rule, scenario_.shape)));
    // The file of a pattern that is written by name may state other edges.
    if (scenario_.edges != Edges::wrap || !scenario_.start.pattern_name.empty())
      add("edges", in_quotes(kEdgesNames[static_cast<std::size_t>(scenario_.edges)]));
    add("seed", std::to_string(scenario_.seed));
    table_ = "genes";
    add("inheritance", in_quotes(key_of(scenario_.inheritance)));
    if (scenario_.mutation != Scenario().mutation) add("mutation", std::to_string(scenario_.mutation));
    if (scenario_.selection != 0) add("selection", std::to_string(scenario_.selection));
    table_ = "sites";
    write_sites(scenario_.sites);
    table_ = "start";
    write_start(scenario_.start, folder);
    return std::move(text_);
  }

 private:
  static std::string in_quotes(std::string_view text) {
    std::string escaped = "\"";
    for (const char letter : text) {
      if (letter == '"' || letter == '\\') escaped += '\\';
      escaped += letter;
    }
    return escaped + '"';
  }

  static std::string gene_numbers(Genes genes) { return fmt::format("{}, {}, {}", genes[0], genes[1], genes[2]); }

  /// The third is left out where a flat board implies it.
  std::string numbers(Position three, std::int64_t implied) const {
    if (scenario_.shape.flat() && three.plane == implied) return fmt::format("{}, {}", three.row, three.column);
    return fmt::format("{}, {}, {}", three.row, three.column, three.plane);
  }
  std::string sides(Shape shape) const {
    return fmt::format("[{}]", numbers({shape.rows, shape.columns, shape.planes}, 1));
  }
  std::string place(Position at, const std::optional<Genes>& genes = {}) const {
    return fmt::format("[{}{}]", numbers(at + Position{1, 1, 1}, 1), genes ? ", " + gene_numbers(*genes) : "");
  }

  void add(std::string_view key, std::string_view value) {
    if (!table_.empty()) text_ += fmt::format("\n[{}]\n", std::exchange(table_, {}));
    text_ += fmt::format("{} = {}\n", key, value);
  }

  static void append_entry(std::string& list, std::string_view entry) {
    list.append("  ").append(entry).append(",\n");
    if (list.size() > kMaxScenarioBytes) refuse_long_scenario();
  }

  void add_list(std::string_view key, const std::string& list) {
    if (!list.empty()) add(key, fmt::format("[\n{}]", list));
  }

  void write_sites(const Sites& sites) {
    for (const SiteKind& kind : kSiteKinds) {
      if (sites.*kind.chance != 0) add(kind.key, fmt::format("{}", sites.*kind.chance));
    }
    if (sites.fertile_birth) {
      std::string list;
      for (int count = 0; count <= 26; ++count) {
        if ((*sites.fertile_birth & counts(count)) != 0) list += fmt::format("{}{}", list.empty() ? "" : ", ", count);
      }
      add("fertile_birth", fmt::format("[{}]", list));
    }
    if (sites.redraw == Redraw::game) add("redraw", in_quotes("game"));
    if (sites.jump) add("jump", fmt::format("[{}]", numbers(*sites.jump, 0)));
    std::string pinned;
    for (const PinnedSite& pin : sites.pinned) {
      const std::string_view kind = pin.kind == Site::plain ? "plain" : kSiteKinds[kind_index(pin.kind)].key;
      append_entry(pinned, fmt::format("{{ at = {}, kind = \"{}\" }}", place(pin.at), kind));
    }
    add_list("pinned", pinned);
  }

  void write_start(const Start& start, const std::string& folder) {
    if (start.density) add("density", fmt::format("{}", *start.density));
    if (start.count) add("count", std::to_string(*start.count));
    if (start.box) add("box", sides(*start.box));
    if (!start.pattern && !start.pattern_name.empty()) refuse_scenario_file(tr("its pattern is no longer known"));
    std::string cells = start.pattern ? write_pattern(start, folder) : "";
    for (const LiveCell& cell : start.cells) append_entry(cells, place(cell.at, cell.genes));
    add_list("cells", cells);
    std::string inert;
    for (const Position at : start.inert) append_entry(inert, place(at));
    add_list("inert", inert);
  }

  /// Returns the pattern's cells if they have to be listed.
  std::string write_pattern(const Start& start, const std::string& folder) {
    // The corner is always written, since the pattern's file may name another.
    const Position corner = start.at.value_or(centred_corner(scenario_.shape, start.pattern->extent()));
    std::string cells;
    if (const std::optional<PatternReference> reference = pattern_reference(start, folder)) {
      add("pattern", in_quotes(reference->name));
      add("at", place(corner - reference->origin));
      if (start.genes) add("genes", fmt::format("[{}]", gene_numbers(*start.genes)));
      return cells;
    }
    start.pattern->for_each_run([&](const Pattern::Run& run) {
      if (run.age != 0) refuse_scenario_file(tr("its pattern has fading cells and no file"));
      for (std::int64_t i = 0; i < run.length; ++i) {
        append_entry(cells, place(corner + run.at + Position{0, i, 0}, run.genes ? run.genes : start.genes));
      }
    });
    return cells;
  }

  const Scenario& scenario_;
  std::string text_;
  std::string_view table_;  // Its header is written before its first key, so that an empty table has none.
};

}  // namespace

std::string scenario_text(const Scenario& scenario, const std::string& folder) {
  validate(scenario);
  std::string text = ScenarioWriter(scenario).write(folder.empty() ? "." : folder);
  // With room for a comment.
  if (text.size() + 1000 > kMaxScenarioBytes) refuse_long_scenario();
  return text;
}

}  // namespace vida
