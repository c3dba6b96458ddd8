#include "formats/saved/saved_head.h"

#include <algorithm>
#include <bit>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "formats/io/little_endian.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

struct KeptRuns {
  Shape extent;
  std::vector<Pattern::Run> runs;
};

class KeptPattern final : public Pattern {
 public:
  explicit KeptPattern(KeptRuns kept) : kept_(std::move(kept)) {}
  Shape extent() const override { return kept_.extent; }
  void for_each_run(const std::function<void(const Run&)>& visit) const override {
    for (const Run& run : kept_.runs) visit(run);
  }

 private:
  KeptRuns kept_;
};

/// Nothing if there are too many, or if the pattern's file can no longer be read: that must not cost the save.
std::optional<KeptRuns> keep_runs(const Pattern& pattern) {
  struct TooManyRuns : Error {
    TooManyRuns() : Error("") {}
  };
  KeptRuns kept{pattern.extent(), {}};
  try {
    pattern.for_each_run([&](const Pattern::Run& run) {
      if (kept.runs.size() == kMostSavedRuns) throw TooManyRuns();
      kept.runs.push_back(run);
    });
  } catch (const Error&) {
    return std::nullopt;
  }
  return kept;
}

// The format of the head is the order of these fields, for writing and reading alike.
template <class Codec>
void head_fields(Codec& s, Position& at) {
  s(at.row, at.column, at.plane);
}
template <class Codec>
void head_fields(Codec& s, Shape& shape) {
  s(shape.rows, shape.columns, shape.planes);
}
template <class Codec>
void head_fields(Codec& s, Genes& genes) {
  s(genes[0], genes[1], genes[2]);
}
template <class Codec>
void head_fields(Codec& s, PinnedSite& pin) {
  s(pin.at, pin.kind);
}
template <class Codec>
void head_fields(Codec& s, LiveCell& cell) {
  s(cell.at, cell.genes);
}
template <class Codec>
void head_fields(Codec& s, Pattern::Run& run) {
  s(run.at, run.length, run.age, run.genes);
}
template <class Codec>
void head_fields(Codec& s, KeptRuns& kept) {
  s(kept.extent, kept.runs);
}

template <class Codec>
void head_fields(Codec& s, Figures& f) {
  s(f.turn, f.alive, f.born, f.died, f.total_born, f.total_died, f.quiet_turns);
  s(f.sites.copies, f.sites.mutations, f.sites.poisoned, f.sites.blocked, f.sites.helped);
}

template <class Codec>
void head_fields(Codec& s, Scenario& scenario) {
  Rule& rule = scenario.rule;
  s(scenario.shape, rule.birth, rule.survival, rule.states, rule.neighbourhood);
  s(scenario.seed, scenario.inheritance, scenario.mutation);
  Sites& sites = scenario.sites;
  s(sites.contaminated, sites.poisoned, sites.fertile, sites.portal, sites.radioactive);
  s(sites.fertile_birth, sites.redraw, sites.jump, sites.pinned);
  Start& start = scenario.start;
  s(start.density, start.count, start.box, start.pattern_name, start.at, start.genes, start.cells, start.inert);
}

template <class Codec>
void head_fields(Codec& s, Arrangements& words) {
  for (std::uint64_t& word : words) s(word);
}

template <class Codec>
void whole_head(Codec& s, std::uint32_t version, SavedHead& head, std::optional<KeptRuns>& kept) {
  s(head.figures, head.scenario, kept);
  if (version >= 2) s(head.scenario.edges, head.scenario.selection, head.scenario.rule.arrangements);
}

template <class T>
constexpr bool kIsWholeField = std::is_integral_v<T> || std::is_enum_v<T>;

class HeadEncoder {
 public:
  template <class... Fields>
  void operator()(Fields&... fields) {
    (put(fields), ...);
  }

  std::string bytes;

 private:
  template <class T>
  void put(T& field) {
    if constexpr (kIsWholeField<T>) {
      bytes += little_endian(static_cast<std::uint64_t>(field), sizeof(T));
    } else {
      head_fields(*this, field);
    }
  }
  void put(double& number) { bytes += little_endian(std::bit_cast<std::uint64_t>(number), 8); }
  void put(std::string& text) {
    bytes += little_endian(text.size(), 8);
    bytes += text;
  }
  template <class T>
  void put(std::optional<T>& field) {
    bytes += little_endian(field ? 1 : 0, 1);
    if (field) put(*field);
  }
  template <class T>
  void put(std::vector<T>& list) {
    bytes += little_endian(list.size(), 8);
    for (T& entry : list) put(entry);
  }
};

class HeadDecoder {
 public:
  explicit HeadDecoder(const ChunkReader& file) : in_(file, 0) {}

  template <class... Fields>
  void operator()(Fields&... fields) {
    (get(fields), ...);
  }

  /// Returns how many chunks were read.
  std::size_t finish() const {
    if (!in_.ends_a_chunk()) in_.file().refuse_damaged(tr("its scenario is wrong"));
    return in_.next_chunk();
  }

 private:
  static constexpr std::size_t kCopiesOfAScenario = 4;

  std::uint64_t number(std::size_t size) { return in_.number(size); }
  std::size_t length(std::size_t entry_bytes) { return in_.length(entry_bytes * kCopiesOfAScenario); }

  template <class T>
  void get(T& field) {
    if constexpr (kIsWholeField<T>) {
      field = static_cast<T>(number(sizeof(T)));
    } else {
      head_fields(*this, field);
    }
  }
  void get(double& field) { field = std::bit_cast<double>(number(8)); }
  void get(std::string& text) {
    for (std::size_t left = length(1); left > 0; --left) text += static_cast<char>(number(1));
  }
  template <class T>
  void get(std::optional<T>& field) {
    if (number(1) != 0) get(field.emplace());
  }
  template <class T>
  void get(std::vector<T>& list) {
    for (std::size_t left = length(sizeof(T)); left > 0; --left) get(list.emplace_back());
  }

  ChunkStream in_;
};

bool runs_are_sound(const KeptRuns& kept, int states) {
  return std::all_of(kept.runs.begin(), kept.runs.end(), [&](const Pattern::Run& run) {
    return kept.extent.contains(run.at) && run.length >= 0 && run.length <= kept.extent.columns - run.at.column &&
           run.age + 2 <= states;
  });
}

bool figures_are_sound(const Figures& figures) {
  return figures.turn <= INT64_MAX && figures.quiet_turns >= 0 && figures.quiet_turns <= 2;
}

}  // namespace

BoardForm board_form(const Scenario& scenario) {
  if (scenario.edges != Edges::none) return BoardForm::rows;
  return scenario.rule.states == 2 && !scenario.has_genes() ? BoardForm::tree : BoardForm::runs;
}

std::uint32_t version_for(const Scenario& scenario) {
  const bool fits_first =
      scenario.edges == Edges::wrap && scenario.inheritance != Inheritance::clone && !scenario.rule.arrangements;
  return fits_first ? 1 : 2;
}

std::string encode_saved_head(const Scenario& scenario, const Figures& figures) {
  SavedHead head{scenario, figures};
  Start& start = head.scenario.start;
  std::optional<KeptRuns> kept = start.pattern ? keep_runs(*start.pattern) : std::nullopt;
  if (start.pattern && !kept && start.pattern_name.empty()) start.pattern_name = "-";
  HeadEncoder encode;
  whole_head(encode, version_for(scenario), head, kept);
  return std::move(encode.bytes);
}

SavedHead read_saved_head(const ChunkReader& file) {
  SavedHead head;
  std::optional<KeptRuns> kept;
  HeadDecoder decode(file);
  whole_head(decode, file.version(), head, kept);
  head.chunks = decode.finish();
  if (!figures_are_sound(head.figures)) file.refuse_damaged(tr("its figures are wrong"));
  if (kept) {
    if (!runs_are_sound(*kept, head.scenario.rule.states)) file.refuse_damaged(tr("its scenario is wrong"));
    head.scenario.start.pattern = std::make_shared<const KeptPattern>(std::move(*kept));
  }
  try {
    validate(head.scenario);
  } catch (const InputError& error) {
    file.refuse_damaged(error.what());
  }
  if (version_for(head.scenario) != file.version()) file.refuse_damaged(tr("its scenario is wrong"));
  return head;
}

}  // namespace vida
