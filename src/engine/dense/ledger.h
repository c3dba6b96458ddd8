// The births and deaths of a game whose oscillators sleep.
//
// A band that repeats every second turn needs no work, but it still has births and deaths: the cells that are alive in
// only one of the two buffers. Their numbers are kept for each band and for the slab, and a turn corrects them where it
// plays. A line of strips counts as one band.
#pragma once

#include <array>
#include <cstdint>

#include "engine/dense/layout.h"
#include "system/pages.h"

namespace vida {

/// Arithmetic on these wraps, so they can also hold a correction that lowers them.
struct Changes {
  std::uint64_t born = 0;
  std::uint64_t died = 0;

  friend Changes operator+(Changes a, Changes b) { return {a.born + b.born, a.died + b.died}; }
  friend Changes operator-(Changes a, Changes b) { return {a.born - b.born, a.died - b.died}; }
  friend bool operator==(Changes, Changes) = default;
};

class Ledger {
 public:
  /// Empty unless the layout's oscillators sleep.
  explicit Ledger(const Layout& layout) : lines_(layout.lines), width_(bands_per_line(layout)) {
    if (width_ != 0) entries_ = {layout.lines * width_, 0};
  }
  static double bytes_needed(const Layout& layout) {
    return static_cast<double>(layout.lines) * static_cast<double>(bands_per_line(layout)) * sizeof(Entry);
  }

  /// What the band does in this turn if it repeats.
  Changes expected(Tile band) const { return changes_of(entry(band).only_in); }
  /// Notes what it did, and returns the correction to the slab's numbers.
  Changes record(Tile band, Changes found) {
    const Changes correction = found - expected(band);
    set(entry(band).only_in, found);
    return correction;
  }
  /// For how many more turns the band is taken to be busy, and is played without looking for a repeat.
  int& busy_turns(Tile band) { return entry(band).busy_turns; }
  int busy_turns(Tile band) const { return entry(band).busy_turns; }
  /// The live cells of a line of strips. It is right only if the last turn played the whole line, with no edit since.
  std::uint64_t& population(Tile band) { return entry(band).population; }

  /// Takes the sum of the turn's corrections, and returns its births and deaths.
  Changes end_turn(Changes corrections) {
    const Changes changes = changes_of(slab_) + corrections;
    set(slab_, changes);
    written_ = 1 - written_;
    return changes;
  }

  /// Both take a ledger of the same layout.
  void copy_line(const Ledger& other, std::int64_t line) {
    for (Tile band{line, 0}; band.index < width_; ++band.index) entry(band) = other.entry(band);
  }
  void copy_totals(const Ledger& other) {
    slab_ = other.slab_;
    written_ = other.written_;
  }

 private:
  /// For each buffer, the cells that are alive in it and not in the other.
  using OnlyIn = std::array<std::uint64_t, 2>;
  struct Entry {
    OnlyIn only_in;
    std::uint64_t population;
    int busy_turns;
  };

  static std::int64_t bands_per_line(const Layout& layout) {
    if (!layout.oscillators_sleep) return 0;
    return layout.shape.flat() ? 1 : layout.tiles_per_line;
  }
  /// In the order of the sweep, which takes a band through the planes.
  Entry& entry(Tile band) { return entries_[band.index * lines_ + band.line]; }
  const Entry& entry(Tile band) const { return entries_[band.index * lines_ + band.line]; }
  Changes changes_of(const OnlyIn& only_in) const { return {only_in[written_], only_in[1 - written_]}; }
  void set(OnlyIn& only_in, Changes changes) const {
    only_in[written_] = changes.born;
    only_in[1 - written_] = changes.died;
  }

  std::int64_t lines_;
  std::int64_t width_;
  Pages<Entry> entries_;
  OnlyIn slab_{};
  int written_ = 0;  // The buffer that this turn writes.
};

}  // namespace vida
