#include "vida/genotypes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr std::size_t kGenotypes = std::size_t{1} << 24;
// Up to here, sorting the cells is quicker than a counter for every genotype.
constexpr std::uint64_t kMostSortedCells = std::uint64_t{1} << 23;

std::uint32_t genotype_number(Genes genes) { return std::uint32_t{genes[0]} << 16 | genes[1] << 8 | genes[2]; }

template <class Visit>
void for_each_live_genotype(const BoardView& board, Visit visit) {
  const Scenario& scenario = board.scenario();
  if (scenario.edges == Edges::none) {
    return board.for_each_run(scenario.space(), [&](const Pattern::Run& run) {
      for (std::int64_t i = 0; run.age == 0 && i < run.length; ++i) visit(genotype_number(run.genes.value_or(Genes{})));
    });
  }
  Row row;
  for (std::int64_t plane = 0; plane < scenario.shape.planes; ++plane) {
    for (std::int64_t r = 0; r < scenario.shape.rows; ++r) {
      board.read_row(plane, r, row);
      for (std::size_t word = 0; word < row.alive.size(); ++word) {
        for (std::uint64_t rest = row.alive[word]; rest != 0; rest &= rest - 1) {
          const std::size_t i = word * 64 + static_cast<std::size_t>(std::countr_zero(rest));
          visit(genotype_number({row.genes[0][i], row.genes[1][i], row.genes[2][i]}));
        }
      }
    }
  }
}

/// A radix sort of 24-bit numbers.
void sort_genotypes(std::vector<std::uint32_t>& numbers) {
  std::vector<std::uint32_t> sorted(numbers.size());
  for (int shift = 0; shift < 24; shift += 8) {
    std::array<std::size_t, 257> starts{};
    for (const std::uint32_t number : numbers) ++starts[(number >> shift & 255) + 1];
    for (std::size_t i = 1; i < starts.size(); ++i) starts[i] += starts[i - 1];
    for (const std::uint32_t number : numbers) sorted[starts[number >> shift & 255]++] = number;
    numbers.swap(sorted);
  }
}

/// Visits each genotype that lives, in rising order, with its number of cells.
template <class Visit>
void for_each_genotype(const BoardView& board, Visit visit) {
  if (board.figures().alive > kMostSortedCells) {
    std::vector<std::uint64_t> cells(kGenotypes);
    for_each_live_genotype(board, [&](std::uint32_t number) { ++cells[number]; });
    for (std::uint32_t number = 0; number < kGenotypes; ++number) {
      if (cells[number] != 0) visit(number, cells[number]);
    }
    return;
  }
  std::vector<std::uint32_t> numbers;
  numbers.reserve(static_cast<std::size_t>(board.figures().alive));
  for_each_live_genotype(board, [&](std::uint32_t number) { numbers.push_back(number); });
  sort_genotypes(numbers);
  for (std::size_t first = 0, end = 0; first < numbers.size(); first = end) {
    while (end < numbers.size() && numbers[end] == numbers[first]) ++end;
    visit(numbers[first], end - first);
  }
}

bool is_commoner_genotype(const GenotypeCount& a, const GenotypeCount& b) {
  return a.cells != b.cells ? a.cells > b.cells : a.genes < b.genes;
}

}  // namespace

Diversity count_genotypes(const BoardView& board, std::size_t listed) {
  if (!board.scenario().has_genes()) {
    throw InputError(tr("this game has no genes, so no genotypes: choose a form of inheritance, such as clone"));
  }
  Diversity found;
  found.turn = board.figures().turn;
  std::vector<GenotypeCount>& heap = found.commonest;  // The rarest that is listed comes first.
  std::uint64_t largest = 0;
  double weighted_logs = 0;
  for_each_genotype(board, [&](std::uint32_t number, std::uint64_t cells) {
    ++found.genotypes;
    found.alive += cells;
    largest = std::max(largest, cells);
    if (cells > 1) weighted_logs += static_cast<double>(cells) * std::log2(static_cast<double>(cells));
    if (heap.size() == listed) {
      if (listed == 0 || cells <= heap.front().cells) return;
      std::pop_heap(heap.begin(), heap.end(), is_commoner_genotype);
      heap.pop_back();
    }
    const auto gene = [&](int shift) { return static_cast<std::uint8_t>(number >> shift); };
    heap.push_back({{gene(16), gene(8), gene(0)}, cells});
    std::push_heap(heap.begin(), heap.end(), is_commoner_genotype);
  });
  std::sort_heap(heap.begin(), heap.end(), is_commoner_genotype);
  const auto alive = static_cast<double>(found.alive);
  if (found.genotypes > 0) found.largest_share = static_cast<double>(largest) / alive;
  if (found.genotypes > 1) found.entropy = std::log2(alive) - weighted_logs / alive;
  return found;
}

}  // namespace vida
