// The kernels that draw: sites, random cells and founders' genes.
#include "engine/dense/kernels/kernels.h"
#include "engine/dense/scattered.h"
#include "system/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/dense/kernels/chance.cpp"
#include <hwy/foreach_target.h>

#include "circuits/tally-inl.h"
#include "engine/dense/kernels/bytes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vida::HWY_NAMESPACE {
namespace {

Word words_in_use(const Word* words, std::int64_t count) {
  Word in_use = 0;
  std::int64_t i = 0;
  for (; i + kLanes <= count; i += kLanes) in_use |= lanes_in_use(load(words + i)) << i;
  for (; i < count; ++i) in_use |= Word{words[i] != 0} << i;
  return in_use;
}

/// Fills Worker::exposed. Returns whether any cell is.
HWY_INLINE bool find_exposed(const Turn& turn, const BandWords& words, Worker& worker) {
  Word* exposed = worker.exposed.data();
  const Bits if_fertile = all_if(turn.plan.has_fertile);
  const Bits if_harmless = all_if(!turn.plan.has_poison);
  Bits any_exposed = no_bits();
  for (std::int64_t i = 0; i < words.count; i += kLanes) {
    const Bits cells =
        without(load(words.next + i), load(words.alive + i) & if_harmless) | (load(&worker.fertile[i]) & if_fertile);
    store(cells, exposed + i);
    any_exposed = any_exposed | cells;
  }
  return any(any_exposed);
}

/// `kind` is a place in kSiteKinds, or the table's size for a plain site.
void set_site(Worker& worker, std::int64_t i, Word bit, std::size_t kind) {
  for (const SiteKind& each : kSiteKinds) {
    Word& bits = worker.sites_up_to(each.site)[i];
    bits = kind <= kind_index(each.site) ? bits | bit : bits & ~bit;
  }
}

/// Tells the kinds of sites apart by one byte of each draw: the highest that the quotas reach into.
class CoarseQuotas {
 public:
  explicit HWY_INLINE CoarseQuotas(const SiteMap& map) : ends_() {
    while (skipped_ < 8 && map.total_quota() >> (15 - skipped_) < 255) ++skipped_;
    for (std::size_t kind = 0; kind < kSiteKinds.size(); ++kind) {
      const std::uint32_t end = std::min<std::uint32_t>(map.quota_ends()[kind] >> (16 - skipped_), 255);
      ends_[kind] = as_signed(hn::Set(ByteTag(), end));
    }
  }

  /// Writes a vector's bits in each of the arrays of sites, which are `apart` words apart. Returns those that may be
  /// wrong, because a quota ends within their byte's value.
  HWY_INLINE Word sort(Bytes coarse, std::int64_t column, Word* sites, std::int64_t apart) const {
    const SignedBytes values = as_signed(coarse);
    auto doubtful = hn::Eq(values, ends_[0]);
    for (const SignedBytes end : ends_) {
      doubtful = hn::Or(doubtful, hn::Eq(values, end));
      hn::StoreMaskBits(SignedTag(), hn::Lt(values, end), reinterpret_cast<std::uint8_t*>(sites) + column / 8);
      sites += apart;
    }
    return bits_of(hn::RebindMask(ByteTag(), doubtful));
  }

  HWY_INLINE Bytes bytes_of(const VectorDraws& draws, std::int64_t column) const {
    return draws.saturated_bytes(column, skipped_);
  }

 private:
  using SignedTag = hn::RebindToSigned<ByteTag>;
  using SignedBytes = hn::Vec<SignedTag>;

  /// In the same order. Before AVX-512, x86 compares only these.
  static HWY_INLINE SignedBytes as_signed(Bytes values) {
    return hn::BitCast(SignedTag(), hn::BitCast(ShortTag(), values) ^ shorts(0x8080));
  }

  SignedBytes ends_[kSiteKinds.size()];
  int skipped_ = 0;  // Leading bits, which are 0 in every draw that is not a plain site's.
};

/// Sets the sites that a byte of the draw decides, and leaves exposed only the cells that are still in doubt.
HWY_NOINLINE void draw_coarsely(const Turn& turn, const Band band, Worker& worker) {
  const Layout& layout = turn.grid.layout;
  const std::int64_t words = layout.words;
  const PlaneDraws plane = turn.sites.draws().plane(turn.grid.origin.plane + band.plane);
  const CoarseQuotas quotas(turn.sites);
  Word* exposed = worker.exposed.data();
  Word* sites = worker.sites.data();
  const std::int64_t apart = worker.band_words;
  const bool fetches = turn.draws_fetch_genes();
  const auto genes = turn.grid.genes;
  // The planes before that one have been read already.
  std::int64_t coming = layout.gene_index({band.row, 0, std::min(band.plane + 1, layout.planes - 1)});
  // A word is sorted while a later one is drawn, as the processor overlaps short chains better than long ones.
  constexpr std::uint64_t kLag = 2;
  alignas(64) std::uint8_t coarse[kLag][64];
  std::int64_t places[kLag];
  std::uint64_t drawn = 0;
  const auto sort = [&](std::uint64_t k) HWY_ATTR __attribute__((always_inline)) {
    const std::int64_t i = places[k];
    Word doubtful = 0;
    for (std::int64_t cell = 0; cell < 64; cell += kCells)
      doubtful |= quotas.sort(load_bytes(coarse[k] + cell), cell, sites + i, apart) << cell;
    exposed[i] &= doubtful;
  };
  for (std::int64_t row = 0, i = 0; row < band.rows; ++row, coming += layout.gene_pitch) {
    VectorDraws draws(turn.grid.row_draws(plane, band.row + row));
    for (std::int64_t word = 0; word < words; ++word, ++i, draws.move_on(64)) {
      if (exposed[i] == 0) continue;
      for (int gene = 0; gene < 3 && fetches; ++gene) __builtin_prefetch(genes[gene] + coming + 64 * word, 0, 2);
      const std::uint64_t k = drawn % kLag;
      if (HWY_LIKELY(drawn++ >= kLag)) sort(k);
      for (std::int64_t cell = 0; cell < 64; cell += kCells)
        store_bytes(quotas.bytes_of(draws, cell), coarse[k] + cell);
      places[k] = i;
    }
  }
  for (std::uint64_t k = 0; k < std::min(drawn, kLag); ++k) sort(k);
}

HWY_INLINE void draw_sites(const Turn& turn, const Band& band, Worker& worker) {
  draw_coarsely(turn, band, worker);
  const Layout& layout = turn.grid.layout;
  const PlaneDraws plane = turn.sites.draws().plane(turn.grid.origin.plane + band.plane);
  for_each_band_bit(words_in_use, band, layout.words, worker.exposed.data(), [&](std::int64_t i, Position at) {
    set_site(worker, i, bit_of(at.column), turn.sites.drawn_kind(turn.grid.row_draws(plane, at.row).at(at.column)));
  });
}

HWY_INLINE void pin_sites(const Turn& turn, const Band& band, Worker& worker) {
  const Layout& layout = turn.grid.layout;
  for (std::int64_t row = 0; row < band.rows; ++row) {
    const Position first = turn.grid.origin + Position{band.row + row, 0, band.plane};
    for (const PinnedSite& pin : turn.sites.pinned_in(first, layout.shape.columns)) {
      const std::int64_t column = pin.at.column - first.column;
      set_site(worker, row * layout.words + column / 64, bit_of(column), kind_index(pin.kind));
    }
  }
}

/// Changes the births, and marks what must wait for the end of the turn. Returns whether it marked any cell.
HWY_INLINE bool obey_sites(const Turn& turn, const BandWords& words, Worker& worker) {
  const Word* sites = worker.sites.data();
  const std::int64_t apart = worker.band_words;
  const auto on = [=](Site site, std::int64_t i) HWY_ATTR {
    const Word* up_to = sites + static_cast<std::int64_t>(kind_index(site)) * apart + i;
    return kind_index(site) == 0 ? load(up_to) : without(load(up_to), load(up_to - apart));
  };
  Word* afflicted = worker.exposed.data();
  const Word* by_fertility = worker.fertile.data();
  Word* all_marks = turn.grid.marks != nullptr ? &turn.grid.marks[words.first] : nullptr;
  const Bits if_poison = all_if(turn.plan.has_poison);
  const Bits if_radiation = all_if(turn.plan.has_radiation);
  Bits helped = no_bits();
  Bits blocked = no_bits();
  Bits any_marks = no_bits();
  for (std::int64_t i = 0; i < words.count; i += kLanes) {
    const Bits survivors = load(words.next + i) & load(words.alive + i);
    const Bits by_rule = load(words.next + i) ^ survivors;
    const Bits fertile = on(Site::fertile, i);
    const Bits conceived = without(by_rule, fertile) | (load(by_fertility + i) & fertile);
    const Bits born = without(conceived, on(Site::contaminated, i));
    const Bits poison = on(Site::poisoned, i) & if_poison;
    const Bits marks = (born & on(Site::portal, i)) | (survivors & poison);
    store(survivors | born, words.next + i);
    if (all_marks != nullptr) store(marks, all_marks + i);
    store(born & (poison | (on(Site::radioactive, i) & if_radiation)), afflicted + i);
    helped = hn::Add(helped, lane_counts(without(born, by_rule)));
    blocked = hn::Add(blocked, lane_counts(conceived ^ born));
    any_marks = any_marks | marks;
  }
  worker.tally.sites.helped += sum_of_lanes(helped);
  worker.tally.sites.blocked += sum_of_lanes(blocked);
  return any(any_marks);
}

SiteEffect apply_sites(const Turn& turn, const Band& band, Worker& worker) {
  const BandWords words(turn, band);
  if (!find_exposed(turn, words, worker)) return SiteEffect::none;
  // The marks have left the cache, and come back while the sites are drawn.
  for (std::int64_t i = 0; turn.grid.marks != nullptr && i < words.count; i += kWidestVector) {
    __builtin_prefetch(turn.grid.marks + words.first + i, 0, 2);
  }
  if (turn.sites.total_quota() != 0) {
    draw_sites(turn, band, worker);
  } else {
    for (const SiteKind& kind : kSiteKinds) std::fill_n(worker.sites_up_to(kind.site), words.count, 0);
  }
  if (!turn.plan.scenario.sites.pinned.empty()) pin_sites(turn, band, worker);
  return obey_sites(turn, words, worker) ? SiteEffect::marked : SiteEffect::possible;
}

void draw_at_most(RowDraws row_draws, std::uint32_t limit, std::int64_t words, Word* row) {
  const VectorDraws draws(row_draws);
  for (std::int64_t word = 0; word < words; ++word) {
    Word bits = 0;
    for (std::int64_t cell = 0; cell < 64; cell += kCells) {
      DrawLanes phases[4];
      draws.at(word * 64 + cell, phases);
      for (DrawLanes& phase : phases) {
        phase = hn::IfThenElseZero(hn::Gt(phase, lanes(limit)), lanes(1));
      }
      bits |= bits_of(hn::Eq(join_phases(phases), hn::Zero(ByteTag()))) << cell;
    }
    row[word] = bits;
  }
}

void draw_founders(RowDraws row_draws, const Word* alive, std::int64_t columns, std::array<std::uint8_t*, 3> genes) {
  const VectorDraws draws(row_draws);
  for (std::int64_t column = 0; column < columns; column += kCells) {
    if (bits_at(alive, column) == 0) continue;
    DrawLanes phases[4];
    draws.at(column, phases);
    for (std::uint8_t* gene : genes) {
      DrawLanes lowest[4];
      for (int phase = 0; phase < 4; ++phase) {
        lowest[phase] = phases[phase] & lanes(0xFF);
        phases[phase] = hn::ShiftRight<8>(phases[phase]);
      }
      // The next row's genes follow at once, so the last vector is cut short.
      std::uint8_t last[kCells];
      const bool whole = column + kCells <= columns;
      store_bytes(join_phases(lowest), whole ? gene + column : last);
      if (!whole) std::memcpy(gene + column, last, columns - column);
    }
  }
}

ChanceKernels chance_table() { return {apply_sites, words_in_use, draw_at_most, draw_founders}; }

}  // namespace
}  // namespace vida::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
vida::ChanceKernels vida::chance_kernels() { return VIDA_DISPATCH(chance_table)(); }
#endif
