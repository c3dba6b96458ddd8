#include "engine/dense/storage.h"

#include <bit>
#include <cstring>

namespace vida {
namespace {

static_assert(std::endian::native == std::endian::little, "vectors read the bits of a word as bytes, lowest first");

bool needs_marks(const Scenario& scenario) {
  return can_appear(scenario.sites, Site::portal) ||
         (scenario.has_genes() && can_appear(scenario.sites, Site::poisoned));
}

bool needs_copies(const Scenario& scenario, const GameOptions& options) {
  return options.remember_copies && can_appear(scenario.sites, Site::portal);
}

int fade_bits(int states) { return states == 2 ? 0 : std::bit_width(static_cast<unsigned>(states - 1)); }

/// Eight bits as eight bytes of all ones or all zeros.
constexpr Word spread_to_bytes(Word bits) {
  const Word picked = (bits & 0xFF) * 0x0101010101010101 & 0x8040201008040201;
  return ((picked + 0x7F7F7F7F7F7F7F7F) >> 7 & 0x0101010101010101) * 0xFF;
}

void copy_live_genes(const Word* alive, const std::uint8_t* genes, std::int64_t columns,
                     std::vector<std::uint8_t>& out) {
  out.assign(round_up(columns, 8), 0);
  for (std::int64_t column = 0; column < columns; column += 8) {
    if (alive[column / 64] == 0) continue;
    Word bytes = 0;
    std::memcpy(&bytes, genes + column, sizeof bytes);
    bytes &= spread_to_bytes(alive[column / 64] >> column % 64);
    std::memcpy(&out[column], &bytes, sizeof bytes);
  }
  out.resize(columns);
}

}  // namespace

Storage::Storage(const Scenario& scenario, const Layout& slab_layout, const GameOptions& options)
    : layout(slab_layout),
      states(scenario.rule.states),
      stirred(layout),
      stirring(layout),
      worn(layout.lines),
      ledger(layout) {
  const bool dense = starts_full(scenario);
  // Kernels read a row's length to either side of a row. Each array starts at another offset within a page, so that
  // the same cell of two arrays does not fall in the same set of the cache.
  std::int64_t margin = layout.pitch + kWidestVector;
  const auto bit_array = [&](bool huge_pages) {
    return Pages<Word>(layout.planes * layout.plane_pitch, margin += 17 * kWidestVector, huge_pages);
  };
  alive = bit_array(dense);
  next = bit_array(dense);
  if (!scenario.start.inert.empty()) inert = bit_array(false);
  if (needs_marks(scenario)) marks = bit_array(dense);
  if (needs_copies(scenario, options)) copies = bit_array(false);
  for (int bit = 0; bit < fade_bits(states); ++bit) fade.push_back(bit_array(dense));
  const int gene_count = scenario.has_genes() ? 3 : 0;
  for (int gene = 0; gene < gene_count; ++gene) {
    genes[gene] = {layout.planes * layout.gene_plane_pitch, 64 + gene * 21 * 64, dense};
  }
  if (options.peers == nullptr) return;
  for (Halo& halo : halos) {
    halo.alive = {rows_per_layer(layout.shape) * layout.pitch, margin};
    for (int gene = 0; gene < gene_count; ++gene) {
      halo.genes[gene] = {rows_per_layer(layout.shape) * layout.shape.columns, 64};
    }
  }
}

double Storage::bytes_needed(const Scenario& scenario, const Layout& layout, const GameOptions& options) {
  const int bit_arrays = 2 + int{!scenario.start.inert.empty()} + int{needs_marks(scenario)} +
                         int{needs_copies(scenario, options)} + fade_bits(scenario.rule.states);
  const double plane = static_cast<double>(layout.plane_pitch) * sizeof(Word) * bit_arrays +
                       (scenario.has_genes() ? 3.0 * static_cast<double>(layout.gene_plane_pitch) : 0);
  const double slab = plane * static_cast<double>(layout.planes);
  const double halos = options.peers == nullptr ? 0 : 2 * slab / static_cast<double>(layout.slab.size());
  const double flags = static_cast<double>(layout.lines) *
                       static_cast<double>((layout.strip_words == 0 ? 2 : 10) * layout.tiles_per_line + 3);
  return slab + halos + flags + Ledger::bytes_needed(layout);
}

void Storage::end_turn() {
  std::swap(alive, next);
  stirred.clear_into(worn);
  std::swap(stirred, stirring);
}

Cell Storage::cell(Position at) const {
  const std::int64_t word = layout.word_index(at);
  const Word bit = bit_of(at.column);
  if ((alive[word] & bit) != 0) return {State::alive, genes_at(at), 0};
  if (inert && (inert[word] & bit) != 0) return {State::inert, {}, 0};
  if ((fading(word) & bit) == 0) return {};
  int countdown = 0;
  for (std::size_t place = 0; place < fade.size(); ++place) countdown |= int{(fade[place][word] & bit) != 0} << place;
  return {State::fading, {}, static_cast<std::uint8_t>(states - countdown)};
}

void Storage::set_states(Position first, std::int64_t length, State state, int age) {
  const int countdown = state == State::fading ? states - age : 0;
  for (Position at = first; length > 0;) {
    const std::int64_t count = std::min(length, 64 - at.column % 64);
    const Word mask = ~Word{0} >> (64 - count) << at.column % 64;
    const std::int64_t word = layout.word_index(at);
    const auto put = [&](Pages<Word>& bits, bool set) { bits[word] = set ? bits[word] | mask : bits[word] & ~mask; };
    put(alive, state == State::alive);
    if (state == State::inert) put(inert, true);
    if (copies) put(copies, false);
    for (std::size_t place = 0; place < fade.size(); ++place) put(fade[place], (countdown >> place & 1) != 0);
    stirred.raise(layout.tile_of(at), kTileChanged | kTileEdited);
    at.column += count;
    length -= count;
  }
}

void Storage::stir_row(std::int64_t plane, std::int64_t row) {
  const std::int64_t step = 64 * (layout.strip_words == 0 ? layout.words : layout.strip_words);
  for (std::int64_t column = 0; column < layout.shape.columns; column += step) {
    stirred.raise(layout.tile_of({row, column, plane}), kTileChanged | kTileEdited);
  }
}

void Storage::read_row(std::int64_t plane, std::int64_t row, Row& out) const {
  const std::int64_t first = layout.word_index(plane, row);
  const bool used = in_use(layout.tile_of({row, 0, plane}).line);
  const auto read_bits = [&](const Pages<Word>& bits, std::vector<Word>& to) {
    to.assign(bits ? layout.words : 0, 0);
    if (bits && used) std::copy_n(&bits[first], layout.words, to.begin());
  };
  read_bits(alive, out.alive);
  read_bits(inert, out.inert);
  read_bits(copies, out.copies);
  for (int gene = 0; gene < 3; ++gene) {
    if (!genes[gene]) {
      out.genes[gene].clear();
      continue;
    }
    const std::uint8_t* bytes = &genes[gene][layout.gene_index({row, 0, plane})];
    copy_live_genes(out.alive.data(), bytes, layout.shape.columns, out.genes[gene]);
  }
  out.ages.assign(fade.empty() ? 0 : layout.shape.columns, 0);
  for (std::int64_t word = 0; word < layout.words && used && !fade.empty(); ++word) {
    for_each_bit(fading(first + word), word, [&](std::int64_t column) {
      out.ages[column] = cell({row, column, plane}).age;
    });
  }
}

void Storage::copy_from(const Storage& other) {
  for (std::int64_t line = 0; line < layout.lines; ++line) {
    if (!other.in_use(line)) continue;
    const Band band = layout.band_of_line(line);
    const std::int64_t word = layout.word_index(band.plane, band.row);
    const auto copy_bits = [&](Pages<Word>& to, const Pages<Word>& from) {
      if (from) std::copy_n(&from[word], band.rows * layout.pitch, &to[word]);
    };
    copy_bits(alive, other.alive);
    copy_bits(next, other.next);
    copy_bits(inert, other.inert);
    copy_bits(copies, other.copies);
    ledger.copy_line(other.ledger, line);
    for (std::size_t place = 0; place < fade.size(); ++place) copy_bits(fade[place], other.fade[place]);
    const std::int64_t byte = layout.gene_index({band.row, 0, band.plane});
    for (int gene = 0; gene < 3 && genes[0]; ++gene) {
      std::copy_n(&other.genes[gene][byte], band.rows * layout.shape.columns, &genes[gene][byte]);
    }
  }
  stirred = other.stirred;
  worn = other.worn;
  ledger.copy_totals(other.ledger);
}

}  // namespace vida
