#include "engine/dense/random_cells.h"

#include <cmath>
#include <numeric>

#include "model/geometry.h"
#include "system/parallel.h"

namespace vida {
namespace {

constexpr std::uint64_t kAllDraws = std::uint64_t{1} << 32;

struct DrawnCell {
  std::uint32_t draw;
  Position at;  // In the slab.
};

/// This process's part of the box of random cells.
class RandomBox {
 public:
  explicit RandomBox(Engine& engine)
      : engine_(engine),
        storage_(engine.storage()),
        layout_(storage_.layout),
        box_(engine.scenario().start.box.value_or(layout_.shape)),
        corner_(box_corner(layout_.shape, box_) - layout_.origin),
        first_word_(corner_.column / 64),
        end_word_(ceil_div(corner_.column + box_.columns, 64)),
        draws_(engine.scenario().seed, Stream::fill, 0),
        threads_(engine.threads_for(box_.cells() / 8)) {}

  void fill_below(std::uint64_t limit) {
    for_each_row([&](Position row, int /*worker*/) { draw_below(row, limit, alive(row)); });
  }

  /// The count's last draw is almost surely close to where its share of the box puts it. So one pass fills all cells
  /// below that window and lists the few within it; if the window missed, a wider one is tried.
  void fill_count(std::uint64_t count) {
    const double per_cell = static_cast<double>(kAllDraws) / static_cast<double>(box_.cells());
    const double expected = static_cast<double>(count) * per_cell;
    double margin = 2 * (std::sqrt(static_cast<double>(count)) + 1) * per_cell + 1;
    while (!fill_window(count, static_cast<std::uint64_t>(std::max(expected - margin, 0.0)),
                        std::min(static_cast<std::uint64_t>(expected + margin), kAllDraws))) {
      margin *= 4;
    }
  }

  /// Wakes the rows that got cells, and gives those their genes.
  void finish() {
    const Draws founders(engine_.scenario().seed, Stream::founder, 0);
    for_each_row([&](Position row, int /*worker*/) {
      const Word* bits = alive(row);
      if (std::all_of(bits + first_word_, bits + end_word_, [](Word word) { return word == 0; })) return;
      storage_.stir_row(row.plane, row.row);
      if (!storage_.genes[0]) return;
      const std::int64_t byte = layout_.gene_index(row);
      engine_.kernels().chance.draw_founders(
          row_draws(founders, row), bits, layout_.shape.columns,
          {&storage_.genes[0][byte], &storage_.genes[1][byte], &storage_.genes[2][byte]});
    });
  }

 private:
  template <class Visit>
  void for_each_row(const Visit& visit) const {
    parallel_for(layout_.lines, threads_, [&](std::int64_t line, int worker) {
      const Band band = layout_.band_of_line(line);
      if (band.plane < corner_.plane || band.plane >= corner_.plane + box_.planes) return;
      const std::int64_t end = std::min(band.row + band.rows, corner_.row + box_.rows);
      for (std::int64_t row = std::max(band.row, corner_.row); row < end; ++row)
        visit(Position{row, 0, band.plane}, worker);
    });
  }

  Word* alive(Position row) const { return &storage_.alive[layout_.word_index(row)]; }
  RowDraws row_draws(const Draws& draws, Position row) const {
    return draws.row(layout_.origin.plane + row.plane, layout_.origin.row + row.row);
  }

  void draw_below(Position row, std::uint64_t limit, Word* out) const {
    if (limit == 0) {
      std::fill(out + first_word_, out + end_word_, 0);
      return;
    }
    engine_.kernels().chance.draw_at_most(row_draws(draws_, row), static_cast<std::uint32_t>(limit - 1), first_word_,
                                          end_word_, out);
    out[first_word_] &= ~Word{0} << corner_.column % 64;
    out[end_word_ - 1] &= ~Word{0} >> (end_word_ * 64 - corner_.column - box_.columns);
  }

  bool fill_window(std::uint64_t count, std::uint64_t low, std::uint64_t high) {
    struct alignas(64) Found {
      std::uint64_t below = 0;
      std::vector<Word> row;
      std::vector<DrawnCell> within;
    };
    std::vector<Found> found(threads_);
    for_each_row([&](Position row, int worker) {
      Found& own = found[worker];
      own.row.resize(end_word_);
      Word* bits = alive(row);
      draw_below(row, low, bits);
      draw_below(row, high, own.row.data());
      own.below += engine_.kernels().bands.count_bits(bits + first_word_, end_word_ - first_word_);
      for (std::int64_t word = first_word_; word < end_word_; ++word) {
        for_each_bit(own.row[word] & ~bits[word], word, [&](std::int64_t column) {
          own.within.push_back({row_draws(draws_, row).at(column), {row.row, column, row.plane}});
        });
      }
    });
    std::vector<DrawnCell> within;
    std::uint64_t below = 0;
    for (const Found& own : found) {
      below += own.below;
      within.insert(within.end(), own.within.begin(), own.within.end());
    }
    below = total(below);
    if (below > count || below + total(within.size()) < count) return false;
    std::sort(within.begin(), within.end(), [](const DrawnCell& a, const DrawnCell& b) {
      return a.draw != b.draw ? a.draw < b.draw : comes_before(a.at, b.at);
    });
    within.resize(own_share(within, count - below, low, high));
    for (const DrawnCell& cell : within) storage_.alive[layout_.word_index(cell.at)] |= bit_of(cell.at.column);
    return true;
  }

  /// How many of this process's sorted cells are among the `wanted` first of all processes'.
  std::uint64_t own_share(const std::vector<DrawnCell>& cells, std::uint64_t wanted, std::uint64_t low,
                          std::uint64_t high) const {
    const Peers* peers = engine_.peers();
    if (peers == nullptr) return wanted;
    const auto own_below = [&](std::uint64_t limit) -> std::uint64_t {
      return std::partition_point(cells.begin(), cells.end(),
                                  [&](const DrawnCell& cell) { return cell.draw < limit; }) -
             cells.begin();
    };
    while (high - low > 1) {
      const std::uint64_t middle = (low + high) / 2;
      (total(own_below(middle)) <= wanted ? low : high) = middle;
    }
    // The cells that drew `low` are tied, and a lower rank's come first.
    const std::uint64_t sure = own_below(low);
    std::vector<std::uint64_t> ties(peers->size());
    ties[peers->rank()] = own_below(high) - sure;
    engine_.sum(ties);
    const std::uint64_t ahead = std::accumulate(ties.begin(), ties.begin() + peers->rank(), total(sure));
    return sure + std::min(ties[peers->rank()], wanted - std::min(wanted, ahead));
  }

  std::uint64_t total(std::uint64_t own) const {
    engine_.sum({&own, 1});
    return own;
  }

  Engine& engine_;
  Storage& storage_;
  const Layout& layout_;
  Shape box_;
  Position corner_;  // From the slab's first cell.
  std::int64_t first_word_;
  std::int64_t end_word_;
  Draws draws_;
  int threads_;
};

}  // namespace

void place_random_cells(Engine& engine) {
  const Start& start = engine.scenario().start;
  const std::uint64_t amount = start.density ? std::uint64_t{quota(*start.density)} << 8 : start.count.value_or(0);
  if (amount == 0) return;
  RandomBox box(engine);
  if (start.density) {
    box.fill_below(amount);
  } else {
    box.fill_count(amount);
  }
  box.finish();
}

}  // namespace vida
