#include "model/sites.h"

#include <bit>

#include "model/geometry.h"

namespace vida {
namespace {

std::uint64_t drawing_turn(Redraw redraw, std::uint64_t turn) { return redraw == Redraw::game ? 0 : turn; }

bool pinned_before(const PinnedSite& a, const PinnedSite& b) { return comes_before(a.at, b.at); }

}  // namespace

bool can_appear(const Sites& sites, Site site) {
  return quota(sites.*kSiteKinds[kind_index(site)].chance) > 0 ||
         std::any_of(sites.pinned.begin(), sites.pinned.end(), [&](const PinnedSite& pin) { return pin.kind == site; });
}

bool any_can_appear(const Sites& sites) {
  return std::any_of(kSiteKinds.begin(), kSiteKinds.end(),
                     [&](const SiteKind& kind) { return can_appear(sites, kind.site); });
}

Counts fertile_birth(const Scenario& scenario) {
  const Counts kept = scenario.rule.birth & counts(0, 1);
  return scenario.sites.fertile_birth.value_or(kept | (scenario.rule.birth & ~kept) >> 1);
}

Counts possible_births(const Scenario& scenario) {
  const std::optional<Arrangements>& arrangements = scenario.rule.arrangements;
  Counts births = arrangements ? 0 : scenario.rule.birth;
  for (unsigned block = 0; arrangements && block < 512; ++block) {
    if ((block & 16) == 0 && ((*arrangements)[block / 64] >> block % 64 & 1) != 0)
      births |= counts(std::popcount(block));
  }
  return births | (can_appear(scenario.sites, Site::fertile) ? fertile_birth(scenario) : 0);
}

Position portal_jump(const Scenario& scenario, std::uint64_t turn) {
  const Shape shape = scenario.shape;
  const bool wraps = scenario.edges != Edges::none;
  if (const std::optional<Position> jump = scenario.sites.jump) {
    return wraps ? wrap(*jump, shape) : Position{jump->row, jump->column, shape.flat() ? 0 : jump->plane};
  }
  const RowDraws draws = Draws(scenario.seed, Stream::jump, drawing_turn(scenario.sites.redraw, turn)).row(0, 0);
  const auto part = [&](int axis, std::int64_t side) {
    const std::int64_t drawn = draws.at(axis) * side >> 32;
    return wraps || 2 * drawn <= side ? drawn : drawn - side;
  };
  return {part(0, shape.rows), part(1, shape.columns), part(2, shape.planes)};
}

SiteMap::SiteMap(const Scenario& scenario, std::uint64_t turn)
    : seed_(scenario.seed),
      redraw_(scenario.sites.redraw),
      pinned_(scenario.sites.pinned.rbegin(), scenario.sites.pinned.rend()),
      draws_(seed_, Stream::site, 0) {
  std::uint32_t end = 0;
  for (const SiteKind& kind : kSiteKinds) ends_[kind_index(kind.site)] = end += quota(scenario.sites.*kind.chance);
  // The list is reversed, so the entry that `unique` keeps is the scenario's last for that position.
  std::stable_sort(pinned_.begin(), pinned_.end(), pinned_before);
  const auto same_place = [](const PinnedSite& a, const PinnedSite& b) { return a.at == b.at; };
  pinned_.erase(std::unique(pinned_.begin(), pinned_.end(), same_place), pinned_.end());
  set_turn(turn);
}

void SiteMap::set_turn(std::uint64_t turn) {
  draws_ = Draws(seed_, Stream::site, drawing_turn(redraw_, turn));
  hidden_ = turn == 0 && redraw_ == Redraw::turn;
}

Site SiteMap::at(Position where) const {
  Site site = Site::plain;
  read(where, {&site, 1});
  return site;
}

void SiteMap::read(Position first, std::span<Site> out) const {
  if (hidden_ || ends_.back() == 0) {
    std::fill(out.begin(), out.end(), Site::plain);
  } else {
    const RowDraws row = draws_.row(first.plane, first.row);
    std::int64_t column = first.column;
    for (Site& site : out) site = drawn(row.at(column++));
  }
  for (const PinnedSite& pin : pinned_in(first, std::ssize(out))) {
    out[static_cast<std::size_t>(pin.at.column - first.column)] = pin.kind;
  }
}

std::span<const PinnedSite> SiteMap::pinned_in(Position first, std::int64_t columns) const {
  const PinnedSite* all_end = pinned_.data() + pinned_.size();
  const PinnedSite* begin = std::lower_bound(pinned_.data(), all_end, PinnedSite{first}, pinned_before);
  const PinnedSite* end = std::lower_bound(begin, all_end, PinnedSite{first + Position{0, columns, 0}}, pinned_before);
  return {begin, static_cast<std::size_t>(end - begin)};
}

Site SiteMap::drawn(std::uint32_t draw) const {
  const std::size_t kind = drawn_kind(draw);
  return kind == kSiteKinds.size() ? Site::plain : kSiteKinds[kind].site;
}

}  // namespace vida
