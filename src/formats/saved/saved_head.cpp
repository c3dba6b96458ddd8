#include "formats/saved/saved_head.h"

#include <algorithm>
#include <bit>
#include <type_traits>
#include <utility>

#include "formats/io/little_endian.h"
#include "system/machine.h"
#include "text/numbers.h"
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
  explicit HeadDecoder(const ChunkReader& file) : file_(file) {}

  template <class... Fields>
  void operator()(Fields&... fields) {
    (get(fields), ...);
  }

  /// Returns how many chunks were read.
  std::size_t finish() const {
    if (next_ != chunk_.size()) file_.refuse_damaged(tr("its scenario is wrong"));
    return chunks_;
  }

 private:
  std::uint64_t number(std::size_t size) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < size; ++i) {
      if (next_ == chunk_.size()) {
        chunk_ = file_.read(chunks_++, kChunkBytes);
        next_ = 0;
      }
      value |= std::uint64_t{static_cast<unsigned char>(chunk_[next_++])} << 8 * i;
    }
    return value;
  }

  /// A list compresses so well that a small file can claim, and even hold, one that no memory would.
  std::size_t length(std::size_t entry_bytes) {
    const std::uint64_t entries = number(8);
    if (entries / kChunkBytes > file_.chunks() - chunks_) file_.refuse_damaged(tr("a part is missing"));
    constexpr double kCopiesOfAScenario = 4;
    const double needed = static_cast<double>(entries) * static_cast<double>(entry_bytes) * kCopiesOfAScenario;
    if (needed > kChunkBytes && needed > static_cast<double>(usable_memory())) {
      throw InputError(
          tr("{}: its scenario needs {} of memory, which is more than there is", file_.name(), byte_size(needed)));
    }
    return entries;
  }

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

  const ChunkReader& file_;
  std::size_t chunks_ = 0;
  std::string chunk_;
  std::size_t next_ = 0;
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

std::string encode_saved_head(const Scenario& scenario, const Figures& figures) {
  SavedHead head{scenario, figures};
  Start& start = head.scenario.start;
  std::optional<KeptRuns> kept = start.pattern ? keep_runs(*start.pattern) : std::nullopt;
  if (start.pattern && !kept && start.pattern_name.empty()) start.pattern_name = "-";
  HeadEncoder encode;
  encode(head.figures, head.scenario, kept);
  return std::move(encode.bytes);
}

SavedHead read_saved_head(const ChunkReader& file) {
  SavedHead head;
  std::optional<KeptRuns> kept;
  HeadDecoder decode(file);
  decode(head.figures, head.scenario, kept);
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
  return head;
}

}  // namespace vida
