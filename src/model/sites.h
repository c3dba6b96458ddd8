// Where the sites are in a turn, and what radiation and poison do to genes.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "model/chance.h"
#include "vida/scenario.h"

namespace vida {

struct SiteKind {
  Site site;
  std::string_view key;  ///< Its name in scenarios and flags.
  double Sites::*chance;
};

/// In the order in which their quotas are laid end to end, which is also that of Site.
constexpr std::array<SiteKind, 5> kSiteKinds{{
    {Site::contaminated, "contaminated", &Sites::contaminated},
    {Site::poisoned, "poisoned", &Sites::poisoned},
    {Site::fertile, "fertile", &Sites::fertile},
    {Site::portal, "portal", &Sites::portal},
    {Site::radioactive, "radioactive", &Sites::radioactive},
}};

/// The place in kSiteKinds of any site but a plain one.
constexpr std::size_t kind_index(Site site) { return static_cast<std::size_t>(site) - 1; }

/// Whether a site of that kind can ever appear, drawn or pinned.
bool can_appear(const Sites& sites, Site site);
bool any_can_appear(const Sites& sites);

/// The birth counts on a fertile site.
Counts fertile_birth(const Scenario& scenario);

/// The numbers of live neighbours with which a cell can be born, on any site that the game can have.
Counts possible_births(const Scenario& scenario);

/// The portals' jump in a turn. With edges each part is from 0 to its side - 1.
Position portal_jump(const Scenario& scenario, std::uint64_t turn);

/// The sites of one turn. For turn 0 it holds only those that never change.
class SiteMap {
 public:
  SiteMap(const Scenario& scenario, std::uint64_t turn);

  /// Takes effect with the next set_turn.
  void set_seed(std::uint64_t seed) { seed_ = seed; }
  void set_turn(std::uint64_t turn);

  Site at(Position where) const;
  /// The sites of `out.size()` columns from `first` on.
  void read(Position first, std::span<Site> out) const;

  const Draws& draws() const { return draws_; }
  /// For each of kSiteKinds, the first shifted draw past its quota.
  const std::array<std::uint32_t, 5>& quota_ends() const { return ends_; }
  /// The shifted draws from this one on give plain sites.
  std::uint32_t total_quota() const { return ends_.back(); }
  /// The place in kSiteKinds of the kind that a draw picks, or the table's size for a plain site.
  std::size_t drawn_kind(std::uint32_t draw) const {
    std::size_t kind = 0;
    for (const std::uint32_t end : ends_) kind += draw >> 8 >= end ? 1 : 0;
    return kind;
  }
  /// The pinned sites of that many columns from `first` on, in order, one for each position.
  std::span<const PinnedSite> pinned_in(Position first, std::int64_t columns) const;

 private:
  Site drawn(std::uint32_t draw) const;

  std::uint64_t seed_;
  Redraw redraw_;
  std::array<std::uint32_t, 5> ends_{};
  std::vector<PinnedSite> pinned_;
  Draws draws_;
  bool hidden_ = false;  // Drawn sites are not shown at turn 0 unless they last the whole game.
};

/// The gene that poison takes, from the cell's effect draw.
constexpr std::size_t poisoned_gene(std::uint32_t effect) { return std::uint64_t{effect} * 3 >> 32; }

constexpr Genes mutated(Genes genes, std::uint32_t effect, int mutation) {
  const std::uint32_t hit = 1 + ((effect >> 24) * 7 >> 8);
  for (int i = 0; i < 3; ++i) {
    const int gain = ((2 * byte_of(effect, i) + 1) * (2 * mutation + 1) >> 9) - mutation;
    std::uint8_t& gene = genes[static_cast<std::size_t>(i)];
    gene = static_cast<std::uint8_t>(std::clamp(gene + gain * static_cast<int>(hit >> i & 1), 0, 255));
  }
  return genes;
}

}  // namespace vida
