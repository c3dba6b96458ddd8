#include "formats/saved/saved_rows.h"

#include <bit>
#include <cstring>

#include "engine/access.h"
#include "formats/saved/saved_chunks.h"
#include "model/geometry.h"

namespace vida {
namespace {

/// Between this machine's order of bytes and the file's.
void swap_to_little_endian(char* words, std::size_t count) {
  if constexpr (std::endian::native == std::endian::big) {
    for (std::size_t i = 0; i < count; ++i) std::reverse(words + 8 * i, words + 8 * i + 8);
  }
}

std::size_t live_count(const Row& row) {
  std::size_t count = 0;
  for (const std::uint64_t word : row.alive) count += static_cast<std::size_t>(std::popcount(word));
  return count;
}

template <class Visit>
void for_each_live_column(const Row& row, const Visit& visit) {
  for (std::size_t i = 0; i < row.alive.size(); ++i) {
    for (std::uint64_t word = row.alive[i]; word != 0; word &= word - 1) {
      visit(i * 64 + static_cast<std::size_t>(std::countr_zero(word)));
    }
  }
}

}  // namespace

SavedRows::SavedRows(const Scenario& scenario)
    : shape_(scenario.shape),
      columns_(static_cast<std::size_t>(shape_.columns)),
      bit_bytes_((columns_ + 7) / 8),
      has_ages_(scenario.rule.states > 2),
      has_genes_(scenario.has_genes()),
      most_row_bytes_(bit_bytes_ + (has_ages_ ? columns_ : 0) + (has_genes_ ? 3 * columns_ : 0)),
      rows_per_chunk_(static_cast<std::int64_t>(std::max<std::size_t>(1, kChunkBytes / most_row_bytes_))) {}

std::size_t SavedRows::chunks() const {
  return static_cast<std::size_t>(ceil_div(shape_.rows * shape_.planes, rows_per_chunk_));
}

std::size_t SavedRows::most_chunk_bytes() const { return most_row_bytes_ * static_cast<std::size_t>(rows_per_chunk_); }

RowSpan SavedRows::rows_of_chunk(std::size_t chunk) const {
  const std::int64_t first = static_cast<std::int64_t>(chunk) * rows_per_chunk_;
  return {first, std::min(first + rows_per_chunk_, shape_.rows * shape_.planes)};
}

RowSpan SavedRows::own_rows(const Game& game, std::size_t chunk) const {
  const Slab slab = own_slab(game);
  return rows_of_chunk(chunk).overlap({slab.first * rows_per_layer(shape_), slab.end * rows_per_layer(shape_)});
}

std::vector<std::size_t> SavedRows::writing_order() const {
  const int bits = static_cast<int>(std::bit_width(chunks() - 1));
  std::vector<std::size_t> order;
  for (std::size_t i = 0; order.size() < chunks(); ++i) {
    std::size_t reversed = 0;
    for (int bit = 0; bit < bits; ++bit) reversed = reversed << 1 | (i >> bit & 1);
    if (reversed < chunks()) order.push_back(reversed);
  }
  return order;
}

std::string SavedRows::encode_own_rows(const Game& game, std::size_t chunk) const {
  const RowSpan own = own_rows(game, chunk);
  std::string bytes;
  Row row;
  for (std::int64_t number = own.first; number < own.end; ++number) {
    game.read_row(number / shape_.rows, number % shape_.rows, row);
    encode(row, bytes);
  }
  return bytes;
}

void SavedRows::encode(const Row& row, std::string& bytes) const {
  const std::size_t start = bytes.size();
  bytes.append(reinterpret_cast<const char*>(row.alive.data()), 8 * row.alive.size());
  swap_to_little_endian(bytes.data() + start, row.alive.size());
  bytes.resize(start + bit_bytes_);
  if (has_ages_) bytes.append(reinterpret_cast<const char*>(row.ages.data()), columns_);
  if (!has_genes_) return;
  const std::size_t before_genes = bytes.size();
  bytes.resize(before_genes + 3 * live_count(row));
  char* out = bytes.data() + before_genes;
  const std::array<const std::uint8_t*, 3> genes{row.genes[0].data(), row.genes[1].data(), row.genes[2].data()};
  for_each_live_column(row, [&](std::size_t column) {
    for (const std::uint8_t* gene : genes) *out++ = static_cast<char>(gene[column]);
  });
}

bool SavedRows::decode(std::string_view& bytes, Row& row) const {
  if (bytes.size() < bit_bytes_ + (has_ages_ ? columns_ : 0)) return false;
  row.alive.assign((columns_ + 63) / 64, 0);
  std::memcpy(row.alive.data(), bytes.data(), bit_bytes_);
  swap_to_little_endian(reinterpret_cast<char*>(row.alive.data()), row.alive.size());
  bytes.remove_prefix(bit_bytes_);
  if (columns_ % 64 != 0 && row.alive.back() >> columns_ % 64 != 0) return false;
  if (has_ages_) {
    row.ages.resize(columns_);
    std::memcpy(row.ages.data(), bytes.data(), columns_);
    bytes.remove_prefix(columns_);
  }
  if (!has_genes_) return true;
  const std::size_t gene_bytes = 3 * live_count(row);
  if (bytes.size() < gene_bytes) return false;
  for (std::vector<std::uint8_t>& gene : row.genes) gene.assign(columns_, 0);
  const char* in = bytes.data();
  const std::array<std::uint8_t*, 3> genes{row.genes[0].data(), row.genes[1].data(), row.genes[2].data()};
  for_each_live_column(row, [&](std::size_t column) {
    for (std::uint8_t* gene : genes) gene[column] = static_cast<std::uint8_t>(*in++);
  });
  bytes.remove_prefix(gene_bytes);
  return true;
}

}  // namespace vida
