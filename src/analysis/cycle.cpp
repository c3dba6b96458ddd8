#include <algorithm>
#include <unordered_map>
#include <utility>
#include <vector>

#include "model/sites.h"
#include "text/translate.h"
#include "vida/identify.h"

namespace vida {
namespace {

constexpr std::size_t kMostCycleHashes = 1 << 16;
constexpr std::uint64_t kMostRecentBoards = 1 << 12;
constexpr std::uint64_t kBytesForRecentBoards = 32'000'000;

/// When each hash was last seen. Once full it keeps only every second turn, then every fourth, and so on: a cycle is
/// noticed a little later, but its length is exact, because every turn is still looked up.
class SeenHashes {
 public:
  std::optional<std::uint64_t> find(std::uint64_t hash) const {
    const auto entry = turns_.find(hash);
    return entry == turns_.end() ? std::nullopt : std::optional(entry->second);
  }

  void add(std::uint64_t hash, std::uint64_t turn) {
    if (turn % stride_ != 0) return;
    turns_[hash] = turn;
    if (turns_.size() <= kMostCycleHashes) return;
    stride_ *= 2;
    std::erase_if(turns_, [&](const auto& entry) { return entry.second % stride_ != 0; });
  }

 private:
  std::unordered_map<std::uint64_t, std::uint64_t> turns_;
  std::uint64_t stride_ = 1;
};

/// It depends on the scenario alone, so that a run stops at the same turn however it is computed.
std::uint64_t recent_boards_to_keep(const Scenario& scenario) {
  const Shape shape = scenario.shape;
  const auto words_per_row = static_cast<std::uint64_t>(shape.columns + 63) / 64;
  const std::uint64_t words = Shape{shape.rows, 1, shape.planes}.cells() * words_per_row;
  const std::uint64_t bytes_per_word = scenario.rule.states > 2 ? 8 * 9 : 8;
  return std::min(kMostRecentBoards, kBytesForRecentBoards / bytes_per_word / words);
}

}  // namespace

/// Hashes only suggest a repeat; a kept board confirms it. Turns count from the start of the search.
struct CycleFinder::Search {
  Everywhere everywhere;
  std::uint64_t turn = 0;
  SeenHashes seen;
  std::vector<std::optional<std::vector<std::uint64_t>>> recent;  // Turn t is at t % size.

  // The first board, until a hash suggests one that will come back by `anchor_due`.
  std::vector<std::uint64_t> anchor;
  std::uint64_t anchor_hash = 0;
  std::uint64_t anchor_turn = 0;
  std::uint64_t anchor_due = 0;

  bool has_these_states(const Game& game, const std::vector<std::uint64_t>& states) const {
    const bool here = game.packed_states() == states;
    return everywhere ? everywhere(here) : here;
  }

  std::optional<std::uint64_t> period(const Game& game, std::uint64_t hash) {
    if (hash == anchor_hash && has_these_states(game, anchor)) return turn - anchor_turn;
    const std::optional<std::uint64_t> earlier = seen.find(hash);
    if (!earlier) return std::nullopt;
    const std::uint64_t gap = turn - *earlier;
    if (gap <= recent.size()) {
      const auto& kept = recent[*earlier % recent.size()];
      if (kept && has_these_states(game, *kept)) return gap;
    }
    if (turn >= anchor_due) set_anchor(game, hash, turn + gap);
    return std::nullopt;
  }

  void set_anchor(const Game& game, std::uint64_t hash, std::uint64_t due) {
    anchor = std::vector<std::uint64_t>();  // Frees a large board before the next is copied.
    anchor = game.packed_states();
    anchor_hash = hash;
    anchor_turn = turn;
    anchor_due = due;
  }

  void remember(const Game& game, std::uint64_t hash) {
    seen.add(hash, turn);
    if (recent.empty()) return;
    // Without edges a board has no fixed size, so one that has outgrown its share of the memory is not kept.
    const bool fits =
        game.scenario().edges != Edges::none || 16 * game.figures().alive <= kBytesForRecentBoards / recent.size();
    recent[turn % recent.size()] = fits ? std::optional(game.packed_states()) : std::nullopt;
  }
};

CycleFinder::CycleFinder(const Game& game, Everywhere everywhere) : search_(std::make_unique<Search>()) {
  search_->everywhere = std::move(everywhere);
  const std::uint64_t hash = game.states_hash();
  search_->recent.resize(recent_boards_to_keep(game.scenario()));
  search_->set_anchor(game, hash, 0);
  search_->remember(game, hash);
}

CycleFinder::CycleFinder(CycleFinder&& other) noexcept = default;
CycleFinder& CycleFinder::operator=(CycleFinder&& other) noexcept = default;
CycleFinder::~CycleFinder() = default;

std::optional<std::uint64_t> CycleFinder::after_turn(const Game& game) {
  ++search_->turn;
  const std::uint64_t hash = game.states_hash();
  const std::optional<std::uint64_t> period = search_->period(game, hash);
  search_->remember(game, hash);
  return period;
}

std::uint64_t CycleFinder::suspected_period() const {
  return search_->turn < search_->anchor_due ? search_->anchor_due - search_->anchor_turn : 0;
}

std::optional<std::string> why_no_cycles(const Scenario& scenario) {
  const Sites& sites = scenario.sites;
  if (sites.redraw == Redraw::game) return std::nullopt;
  const bool drawn_sites_matter = quota(sites.contaminated) > 0 || quota(sites.portal) > 0 ||
                                  (quota(sites.fertile) > 0 && fertile_birth(scenario) != scenario.rule.birth);
  const bool jump_matters = !sites.jump && can_appear(sites, Site::portal);
  if (!drawn_sites_matter && !jump_matters) return std::nullopt;
  return tr(
      "chance changes the births on every turn (contaminated or fertile sites, or portals), so a board that repeats "
      "is no cycle; draw them once with the setting sites.redraw=game");
}

}  // namespace vida
