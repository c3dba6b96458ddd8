#include "engine/access.h"

#include "engine/dense/census.h"
#include "engine/dense/marks.h"
#include "model/geometry.h"
#include "system/machine.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

/// Below this no board is refused, which spares tiny games the cost of asking the system.
constexpr double kSurelyFits = 1 << 20;

bool fits_the_game(const Storage& storage, Position row, const Row& cells) {
  const Layout& layout = storage.layout;
  const auto bytes = [&](bool present) { return static_cast<std::size_t>(present ? layout.shape.columns : 0); };
  if (std::ssize(cells.alive) != layout.words || cells.ages.size() != bytes(!storage.fade.empty())) return false;
  for (const auto& gene : cells.genes) {
    if (gene.size() != bytes(static_cast<bool>(storage.genes[0]))) return false;
  }
  if ((cells.alive.back() & ~layout.last_word_mask()) != 0) return false;
  const Word* inert = storage.inert ? &storage.inert[layout.word_index(row)] : nullptr;
  for (std::int64_t word = 0; word < layout.words && inert != nullptr; ++word) {
    if ((cells.alive[word] & inert[word]) != 0) return false;
  }
  for (std::int64_t column = 0; column < std::ssize(cells.ages); ++column) {
    if (cells.ages[column] == 0) continue;
    const Word taken = cells.alive[column / 64] | (inert == nullptr ? 0 : inert[column / 64]);
    if (cells.ages[column] > storage.states - 2 || (taken & bit_of(column)) != 0) return false;
  }
  return true;
}

/// Calls `visit(at, word)` for the words of every line in use, with the position of each one's first cell.
template <class Visit>
void for_each_used_word(const Storage& storage, const Visit& visit) {
  const Layout& layout = storage.layout;
  for (std::int64_t line = 0; line < layout.lines; ++line) {
    if (!storage.in_use(line)) continue;
    const Band band = layout.band_of_line(line);
    for (std::int64_t row = band.row; row < band.row + band.rows; ++row) {
      const std::int64_t first = layout.word_index(band.plane, row);
      for (std::int64_t word = 0; word < layout.words; ++word) {
        if ((storage.alive[first + word] | storage.fading(first + word)) == 0) continue;
        visit(Position{row, word * 64, band.plane}, first + word);
      }
    }
  }
}

}  // namespace

Slab own_slab(const Game& game) { return game.engine().storage().layout.slab; }

Peers* peers_of(const Game& game) { return game.engine().peers(); }

double memory_needed(const Scenario& scenario, const GameOptions& options) {
  return Engine::bytes_needed(scenario, slab_of(scenario.shape, 0, 1), options);
}

void check_memory(const Scenario& scenario, const GameOptions& options) {
  const Shape shape = scenario.shape;
  Peers* peers = options.peers;
  if (peers == nullptr) {
    const double needed = memory_needed(scenario, options);
    if (needed < kSurelyFits) return;
    const auto usable = static_cast<double>(usable_memory());
    if (needed <= usable) return;
    throw InputError(tr("a {} board needs {} of memory, and {} is available: choose a smaller size", shape_text(shape),
                        byte_size(needed), byte_size(usable)));
  }
  if (peers->size() > layer_count(shape)) {
    throw InputError(shape.flat() ? tr("each process needs a row of its own: a {} board can use at most {}, not {}",
                                       shape_text(shape), shape.rows, peers->size())
                                  : tr("each process needs a plane of its own: a {} board can use at most {}, not {}",
                                       shape_text(shape), shape.planes, peers->size()));
  }
  const bool exits_fit = rows_per_layer(shape) * shape.columns <= std::int64_t{1} << kExitBits;
  if (!exits_fit && can_appear(scenario.sites, Site::portal)) {
    throw InputError(
        tr("with portals and several processes a plane can have at most 2^{} cells: use more planes, and smaller ones",
           kExitBits));
  }
  const double needed = Engine::bytes_needed(scenario, {0, ceil_div(layer_count(shape), peers->size())}, options);
  std::uint64_t short_of_memory = needed > static_cast<double>(usable_memory(peers->on_this_machine())) ? 1 : 0;
  peers->sum({&short_of_memory, 1});
  if (short_of_memory == 0) return;
  throw InputError(
      tr("a {} board needs {} of memory in each of {} processes, which is more than {} of them can have: use "
         "more machines or a smaller size",
         shape_text(shape), byte_size(needed), peers->size(), short_of_memory));
}

void write_row(Game& game, std::int64_t plane, std::int64_t row, const Row& cells) {
  const Position own = in_slab(game, {row, 0, plane});
  Storage& storage = game.engine().storage();
  const Layout& layout = storage.layout;
  if (!fits_the_game(storage, own, cells)) {
    throw InputError(tr("row {} of plane {} holds cells that this game cannot have", row + 1, plane + 1));
  }
  // An empty row is left alone, so that the empty parts of a board take no memory.
  if (std::any_of(cells.alive.begin(), cells.alive.end(), [](Word word) { return word != 0; })) {
    std::copy(cells.alive.begin(), cells.alive.end(), &storage.alive[layout.word_index(own)]);
    for (int gene = 0; gene < 3 && storage.genes[0]; ++gene) {
      std::copy(cells.genes[gene].begin(), cells.genes[gene].end(), &storage.genes[gene][layout.gene_index(own)]);
    }
    storage.stir_row(own.plane, own.row);
  }
  for (Position at = own; at.column < std::ssize(cells.ages); ++at.column) {
    if (cells.ages[at.column] != 0) storage.set_states(at, 1, State::fading, cells.ages[at.column]);
  }
}

void resume(Game& game, const Figures& figures) {
  const std::uint64_t alive = count_alive(game.engine());
  if (alive != figures.alive) {
    throw InputError(tr("the board has {} live cells, but its figures say {}", grouped(alive), grouped(figures.alive)));
  }
  game.engine().set_figures(figures);
}

std::uint64_t states_hash(const Game& game) { return hash_board(game.engine(), false); }

std::vector<std::uint64_t> own_states(const Game& game) {
  const Storage& storage = game.engine().storage();
  const Layout& layout = storage.layout;
  // Each run of words with cells is listed as its place, its length and its contents.
  std::vector<std::uint64_t> states;
  std::size_t run = 0;
  for_each_used_word(storage, [&](Position at, std::int64_t word) {
    const std::uint64_t place = (at.plane * layout.rows + at.row) * layout.words + at.column / 64;
    if (states.empty() || states[run] + states[run + 1] != place) {
      run = states.size();
      states.insert(states.end(), {place, 0});
    }
    ++states[run + 1];
    states.push_back(storage.alive[word]);
    for (const Pages<Word>& bits : storage.fade) states.push_back(bits[word] & storage.fading(word));
  });
  return states;
}

std::optional<Bounds> own_bounds(const Game& game) {
  const Storage& storage = game.engine().storage();
  std::optional<Bounds> bounds;
  for_each_used_word(storage, [&](Position at, std::int64_t word) {
    const Word cells = storage.alive[word] | storage.fading(word);
    const Position first = storage.layout.origin + at + Position{0, __builtin_ctzll(cells), 0};
    const Position last = storage.layout.origin + at + Position{0, 63 - __builtin_clzll(cells), 0};
    const Bounds old = bounds.value_or(Bounds{first, last});
    bounds = {{std::min(old.first.row, first.row), std::min(old.first.column, first.column), old.first.plane},
              {std::max(old.last.row, last.row), std::max(old.last.column, last.column), last.plane}};
  });
  return bounds;
}

}  // namespace vida
