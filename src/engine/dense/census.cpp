#include "engine/dense/census.h"

#include <cmath>

#include "system/parallel.h"

namespace vida {
namespace {

/// Calls `add(band, sums)` for every line with cells, and returns the total.
template <std::size_t kCount, class Add>
std::array<std::uint64_t, kCount> sum_lines(const Engine& engine, const Add& add) {
  using Sums = std::array<std::uint64_t, kCount>;
  const Storage& storage = engine.storage();
  const Layout& layout = storage.layout;
  std::vector<Sums> by_worker(engine.threads_for(layout.planes * layout.plane_pitch));
  parallel_for(layout.lines, static_cast<int>(by_worker.size()), [&](std::int64_t line, int worker) {
    if (!storage.in_use(line)) return;
    Sums sums = by_worker[worker];
    add(layout.band_of_line(line), sums);
    by_worker[worker] = sums;
  });
  Sums total{};
  for (const Sums& sums : by_worker) {
    for (std::size_t i = 0; i < kCount; ++i) total[i] += sums[i];
  }
  engine.sum(total);
  return total;
}

std::uint64_t hash_row(const Storage& storage, std::int64_t plane, std::int64_t row, bool with_genes) {
  const Layout& layout = storage.layout;
  const std::int64_t first = layout.word_index(plane, row);
  const std::int64_t row_on_board = (layout.origin.plane + plane) * layout.shape.rows + layout.origin.row + row;
  const auto term = [&](std::uint64_t part, std::int64_t place, std::uint64_t value) {
    return value == 0 ? 0 : fold(fold(part << 56, row_on_board * layout.shape.columns + place), value);
  };
  std::uint64_t hash = 0;
  for (std::int64_t word = 0; word < layout.words; ++word) hash += term(0, word, storage.alive[first + word]);
  for (std::int64_t word = 0; word < layout.words && storage.inert; ++word)
    hash += term(1, word, storage.inert[first + word]);
  for (std::int64_t word = 0; word < layout.words && with_genes; ++word) {
    for_each_bit(storage.alive[first + word], word, [&](std::int64_t column) {
      const Genes genes = storage.genes_at({row, column, plane});
      hash += term(2, column, genes[0] | genes[1] << 8 | genes[2] << 16);
    });
  }
  for (std::size_t bit = 0; bit < storage.fade.size(); ++bit) {
    for (std::int64_t word = 0; word < layout.words; ++word) {
      hash += term(3 + bit, word, storage.fade[bit][first + word] & storage.fading(first + word));
    }
  }
  return hash;
}

}  // namespace

std::uint64_t count_alive(const Engine& engine) {
  const Storage& storage = engine.storage();
  return sum_lines<1>(engine, [&](const Band& band, auto& sums) {
    const Word* words = &storage.alive[storage.layout.word_index(band.plane, band.row)];
    sums[0] += engine.kernels().bands.count_bits(words, band.rows * storage.layout.pitch);
  })[0];
}

std::optional<GeneFigures> measure_genes(const Engine& engine) {
  if (!engine.scenario().has_genes() || engine.figures().alive == 0) return std::nullopt;
  const GeneSums sums = sum_lines<6>(engine, [&](const Band& band, GeneSums& own) {
    engine.kernels().genes.add_gene_sums(engine.storage(), band, own);
  });
  const auto alive = static_cast<double>(engine.figures().alive);
  GeneFigures figures;
  for (int gene = 0; gene < 3; ++gene) {
    const double mean = static_cast<double>(sums[gene]) / alive;
    figures.mean[gene] = mean;
    figures.deviation[gene] = std::sqrt(std::max(static_cast<double>(sums[3 + gene]) / alive - mean * mean, 0.0));
  }
  return figures;
}

std::uint64_t hash_board(const Engine& engine, bool with_genes) {
  return sum_lines<1>(engine, [&](const Band& band, auto& sums) {
    for (std::int64_t row = band.row; row < band.row + band.rows; ++row) {
      sums[0] += hash_row(engine.storage(), band.plane, row, with_genes && engine.scenario().has_genes());
    }
  })[0];
}

}  // namespace vida
