// The stages that a band of whole rows goes through on any board: the rule, inert and fading cells, and the counts.
#include "engine/dense/kernels/kernels.h"
#include "system/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/dense/kernels/bands.cpp"
#include <hwy/foreach_target.h>

#include "circuits/rules-inl.h"
#include "circuits/tally-inl.h"
#include "engine/dense/kernels/columns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {
namespace {

/// Writes a band's next cells, and those that would be born on fertile sites.
template <class Rule>
class BandWriter {
 public:
  HWY_INLINE BandWriter(const Turn& turn, const Band& band, Worker& worker)
      : words_(turn, band), rule_(turn.plan.circuit), fertile_(worker.fertile.data()) {}

  HWY_INLINE std::int64_t words() const { return words_.count; }

  /// `columns` are the vector's bits that are cells.
  template <class Totals>
  HWY_INLINE void write(std::int64_t i, const Totals& total, Bits columns) {
    const Bits alive = load(words_.alive + i);
    const Bits next = rule_.next(total, alive) & columns;
    store(next, words_.next + i);
    if constexpr (Rule::kFertile) store(rule_.fertile(total, alive) & columns, fertile_ + i);
    count_.add(alive, next);
  }

  /// Of what was written since the last call, counts only those lanes.
  HWY_INLINE void count_lanes(Bits lanes) { counted_.take(count_, lanes); }

  /// Clears the words that the last vector overran, and returns the running count without them.
  HWY_INLINE Changes finish() const {
    auto [born, died] = counted_.total();
    for (std::int64_t i = words_.count; i % kLanes != 0; ++i) {
      born -= hwy::PopCount(words_.next[i]);
      words_.next[i] = fertile_[i] = 0;
    }
    return {born, died};
  }

 private:
  RunningCount<Also::deaths> count_;
  RunningCount<Also::deaths> counted_;
  BandWords words_;
  Rule rule_;
  Word* fertile_;
};

/// Writes the band from `totals.total(i)`, which it calls once for each vector, in order.
template <class Rule, class Totals>
HWY_INLINE Changes write_band(const Turn& turn, const Band& band, const Totals totals, Worker& worker) {
  BandWriter<Rule> writer(turn, band, worker);
  const Word* columns = turn.plan.seams.columns.data();
  for (std::int64_t i = 0; i < writer.words(); i += kLanes) writer.write(i, totals.total(i), load(columns + i));
  writer.count_lanes(all_if(true));
  return writer.finish();
}

template <class Rule>
struct FlatKernel {
  static Changes run(const Turn& turn, const Band& band, bool /*follows*/, Worker& worker) {
    sum_rows(turn, band, 0, worker);
    return write_band<Rule>(turn, band, RowSums(turn, worker), worker);
  }
};

template <class Rule>
struct SolidKernel {
  static HWY_FLATTEN Changes run(const Turn& turn, const Band& band, bool follows, Worker& worker) {
    const bool walks = walks_columns(turn.grid.layout);
    for (std::int64_t plane = band.plane - 1; plane <= band.plane && !follows; ++plane) {
      (walks ? keep_sums : sum_plane)(turn, band, plane, worker);
    }
    if (!walks) {
      sum_rows(turn, band, band.plane + 1, worker);
      return write_band<Rule>(turn, band, SolidTotals(turn, band, worker), worker);
    }
    keep_sums(turn, band, band.plane + 1, worker);
    BandWriter<Rule> writer(turn, band, worker);
    walk_columns(turn, band, worker, writer);
    return writer.finish();
  }
};

template <int kMost>
struct OffsetKernel {
  template <class Rule>
  struct Of {
    static Changes run(const Turn& turn, const Band& band, bool follows, Worker& worker) {
      return write_band<Rule>(turn, band, offset_totals<kMost>(turn, band, follows, worker), worker);
    }
  };
};

template <class Rule>
struct ArrangedKernel {
  static Changes run(const Turn& turn, const Band& band, bool /*follows*/, Worker& worker) {
    keep_sides(turn, band, 0, worker);
    return write_band<Rule>(turn, band, Blocks{sides_of_plane(turn, worker, 0), turn.grid.layout.words}, worker);
  }
};

auto rule_kernel(const Plan& plan) {
  if (plan.circuit.window == Window::four_to_seven) return &SolidKernel<WindowRule<Window::four_to_seven>>::run;
  if (plan.circuit.window == Window::six_to_nine) return &SolidKernel<WindowRule<Window::six_to_nine>>::run;
  return kernel_for<FlatKernel, SolidKernel, OffsetKernel<7>::Of, OffsetKernel<13>::Of, ArrangedKernel>(plan);
}

Changes apply_rule(const Turn& turn, const Band& band, bool follows, Worker& worker) {
  return rule_kernel(turn.plan)(turn, band, follows, worker);
}

/// Moves a vector's countdowns on and starts those of the cells that die. Returns the cells that were fading.
HWY_INLINE Bits count_down(const Grid& grid, std::int64_t word, Bits dying) {
  Bits borrow = no_bits();
  for (const Word* bits : grid.fade_arrays()) borrow = borrow | load(&bits[word]);
  Bits fading = no_bits();
  int start = grid.states - 1;
  for (Word* bits : grid.fade_arrays()) {
    const Bits old = load(&bits[word]);
    const Bits lowered = old ^ borrow;
    borrow = without(borrow, old);
    fading = fading | lowered;
    store((start & 1) != 0 ? lowered | dying : lowered, &bits[word]);
    start >>= 1;
  }
  return fading;
}

bool apply_states(const Turn& turn, const Band& band, Worker& worker) {
  const Grid& grid = turn.grid;
  const BandWords words(turn, band);
  Bits any_fading = no_bits();
  for (std::int64_t i = 0; i < words.count; i += kLanes) {
    const Bits next = load(words.next + i);
    const Bits fading = count_down(grid, words.first + i, without(load(words.alive + i), next));
    const Bits taken = grid.inert != nullptr ? fading | load(&grid.inert[words.first + i]) : fading;
    store(without(next, taken), words.next + i);
    if (turn.plan.has_fertile) store(without(load(&worker.fertile[i]), taken), &worker.fertile[i]);
    any_fading = any_fading | fading;
  }
  return any(any_fading);
}

Changes count_changes(const Turn& turn, const Band& band) {
  const BandWords words(turn, band);
  const auto [born, died] = count_again<Also::deaths>(words.alive, words.next, words.count);
  return {born, died};
}

Changes count_births(const Turn& turn, const Band& band, bool with_population) {
  const BandWords words(turn, band);
  const auto [born, alive] = with_population ? count_again<Also::population>(words.alive, words.next, words.count)
                                             : count_again<Also::nothing>(words.alive, words.next, words.count);
  return {born, born - alive};
}

BandKernels band_table() { return {kCountsBits, apply_rule, apply_states, count_changes, count_births, count_bits}; }

}  // namespace
}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
vida::BandKernels vida::band_kernels() { return VIDA_DISPATCH(band_table)(); }
#endif
