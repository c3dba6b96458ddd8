#include "engine/dense/storage.h"

namespace vida {

Storage::Storage(const Layout& slab_layout, int rule_states, const GridNeeds& needs, bool shared)
    : Grid(slab_layout, rule_states) {
  origin = layout.shape.flat() ? Position{layout.slab.first, 0, 0} : Position{0, 0, layout.slab.first};
  // Kernels read a row's length to either side of a row. Each array starts at another offset within a page, so that
  // the same cell of two arrays does not fall in the same set of the cache.
  std::int64_t margin = layout.pitch + kWidestVector;
  bits_.reserve(needs.bit_arrays() + 3);
  const auto bit_array = [&](std::int64_t words) {
    return bits_.emplace_back(words, margin += 17 * kWidestVector).data();
  };
  point_at(needs, [&] { return bit_array(layout.planes * layout.plane_pitch); });
  for (int gene = 0; gene < needs.genes; ++gene) {
    genes[gene] = bytes_.emplace_back(layout.planes * layout.gene_plane_pitch, 64 + gene * 21 * 64).data();
  }
  const std::int64_t layer_rows = rows_per_layer(layout.shape);
  if (layout.edges == Edges::walls) wall = bit_array((layer_rows + 1) * layout.pitch);
  for (int side = 0; side < 2 && shared; ++side) {
    halos[side].alive = own_halos_[side].alive = bit_array(layer_rows * layout.pitch);
    for (int gene = 0; gene < needs.genes; ++gene) {
      halos[side].genes[gene] = own_halos_[side].genes[gene] =
          bytes_.emplace_back(layer_rows * layout.shape.columns, 64).data();
    }
  }
}

double Storage::bytes_needed(const Layout& layout, const GridNeeds& needs, bool shared) {
  const double plane = static_cast<double>(layout.plane_pitch) * sizeof(Word) * needs.bit_arrays() +
                       static_cast<double>(layout.gene_plane_pitch) * needs.genes;
  const double slab = plane * static_cast<double>(layout.planes);
  return slab + (shared ? 2 * slab / static_cast<double>(layout.slab.size()) : 0);
}

void Storage::expect_full(bool full) const {
  for (const Pages<Word>& array : bits_) array.expect_full(full && array.data() != inert && array.data() != copies);
  for (const Pages<std::uint8_t>& array : bytes_) array.expect_full(full);
}

void Storage::copy_band(const Storage& other, const Band& band) {
  const std::int64_t word = layout.word_index(band.plane, band.row);
  const auto copy_bits = [&](Word* to, const Word* from) {
    if (from != nullptr) std::copy_n(from + word, band.rows * layout.pitch, to + word);
  };
  copy_bits(alive, other.alive);
  copy_bits(inert, other.inert);
  copy_bits(copies, other.copies);
  for (int bit = 0; bit < kMostFadeBits; ++bit) copy_bits(fade[bit], other.fade[bit]);
  const std::int64_t byte = layout.gene_index({band.row, 0, band.plane});
  for (int gene = 0; gene < 3 && has_genes(); ++gene) {
    std::copy_n(other.genes[gene] + byte, band.rows * layout.gene_pitch, genes[gene] + byte);
  }
}

void Storage::erase_band(const Band& band) {
  const auto erase = [&](Word* bits) {
    if (bits != nullptr) std::fill_n(bits + layout.word_index(band.plane, band.row), band.rows * layout.pitch, 0);
  };
  for (Word* bits : {alive, next, inert, copies}) erase(bits);
  for (Word* bits : fade) erase(bits);
}

}  // namespace vida
