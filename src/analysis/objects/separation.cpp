// An island is cells that touch, with their parents and children. Islands can act on each other in only one way: by
// crowding a dead cell that one of them alone would give birth to. So each such cell is a condition on the parts.
#include "analysis/objects/separation.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>

#include "analysis/objects/partition.h"
#include "model/neighbourhood.h"

namespace vida {
namespace {

/// A live cell, seen from a position in its neighbourhood.
struct Sighting {
  Point from;
  std::uint32_t cell;  ///< Its number among the cells of all phases, and later its island.
  std::uint32_t bit;   ///< Its place in the 3x3x3 block. The middle nine are in the order of Arrangements.
};

constexpr std::uint32_t sighting_bit(Offset offset) {
  return 1U << (13 - 9 * offset.plane - 3 * offset.row - offset.column);
}

/// The live neighbours of a cell that is dead and stays so.
using Crowd = std::vector<Sighting>;

struct Islands {
  std::vector<std::uint32_t> of_cell;
  std::size_t count = 0;
  std::vector<Crowd> crowds;  ///< Only those of several islands.
};

std::vector<Sighting> sightings_of(const Points& cells, std::uint32_t first_number, const Offsets& offsets) {
  std::vector<Sighting> sightings;
  std::uint32_t number = first_number;
  for (const Point cell : cells) {
    sightings.push_back({cell, number, sighting_bit({})});
    for (const Offset to : offsets) {
      sightings.push_back({cell - Point{to.plane, to.row, to.column}, number, sighting_bit(to)});
    }
    ++number;
  }
  std::sort(sightings.begin(), sightings.end(),
            [](const Sighting& a, const Sighting& b) { return a.from != b.from ? a.from < b.from : a.cell < b.cell; });
  return sightings;
}

Islands islands_of(const Orbit& orbit, const Offsets& offsets) {
  std::vector<std::uint32_t> firsts{0};
  for (const Points& phase : orbit.phases) firsts.push_back(firsts.back() + static_cast<std::uint32_t>(phase.size()));
  Partition cells(firsts.back());
  Islands islands;
  for (std::size_t phase = 0; phase < orbit.phases.size(); ++phase) {
    const std::size_t next = (phase + 1) % orbit.phases.size();
    const Points& after = orbit.phases[next];
    const std::vector<Sighting> sightings = sightings_of(orbit.phases[phase], firsts[phase], offsets);
    for (auto first = sightings.begin(), end = first; first != sightings.end(); first = end) {
      end = std::find_if(first, sightings.end(), [&](const Sighting& other) { return other.from != first->from; });
      const Point place = next == 0 ? first->from - orbit.move : first->from;
      const auto child = std::lower_bound(after.begin(), after.end(), place);
      const bool lives_next = child != after.end() && *child == place;
      if (lives_next) cells.join(first->cell, firsts[next] + (child - after.begin()));
      if (lives_next || std::any_of(first, end, [](const Sighting& seen) { return seen.bit == sighting_bit({}); })) {
        for (auto seen = first; seen != end; ++seen) cells.join(first->cell, seen->cell);
      } else if (end - first > 1) {
        islands.crowds.emplace_back(first, end);
      }
    }
  }
  islands.of_cell = cells.numbered();
  islands.count = cells.sets();
  for (Crowd& crowd : islands.crowds) {
    for (Sighting& seen : crowd) seen.cell = islands.of_cell[seen.cell];
  }
  std::erase_if(islands.crowds, [](const Crowd& crowd) {
    return std::all_of(crowd.begin(), crowd.end(), [&](const Sighting& seen) { return seen.cell == crowd[0].cell; });
  });
  return islands;
}

/// Starts from single islands. A part that would give a birth alone must be joined to another that crowds the same
/// cell, and where there is a choice each is tried.
class PartSearch {
 public:
  PartSearch(const Islands& islands, const Rule& rule) : crowds_(islands.crowds), rule_(rule) {
    search(Partition(islands.count));
  }

  const Partition& best() const { return *best_; }

 private:
  /// The part that would give a birth there, then the others there. Empty if there is no such part.
  std::vector<std::uint32_t> conflict(const Crowd& crowd, Partition& parts) const {
    for (const Sighting& candidate : crowd) {
      std::vector<std::uint32_t> found{parts.find(candidate.cell)};
      std::uint32_t block = 0;
      for (const Sighting& seen : crowd) {
        const std::uint32_t part = parts.find(seen.cell);
        if (part == found[0]) block |= seen.bit;
        if (std::find(found.begin(), found.end(), part) == found.end()) found.push_back(part);
      }
      if (gives_birth(block)) return found;
    }
    return {};
  }

  bool gives_birth(std::uint32_t block) const {
    if (!rule_.arrangements) return (rule_.birth >> std::popcount(block) & 1) != 0;
    const std::uint32_t square = block >> 9;
    return ((*rule_.arrangements)[square / 64] >> square % 64 & 1) != 0;
  }

  void search(Partition parts) {
    std::vector<std::uint32_t> choice;
    for (std::size_t before = 0; std::exchange(before, parts.sets()) != parts.sets();) {
      choice.clear();
      for (const Crowd& crowd : crowds_) {
        std::vector<std::uint32_t> found = conflict(crowd, parts);
        if (found.size() == 2 || (found.size() > 2 && choices_left_ <= 0)) {
          parts.join(found[0], found[1]);
        } else if (choice.empty()) {
          choice = std::move(found);
        }
      }
    }
    if (best_ && parts.sets() - (choice.empty() ? 0 : 1) <= best_->sets()) return;
    if (choice.empty()) best_ = parts;
    for (std::size_t i = 1; i < choice.size(); ++i) {
      choices_left_ -= 1 + static_cast<std::int64_t>(crowds_.size()) / 64;
      Partition joined = parts;
      joined.join(choice[0], choice[i]);
      search(std::move(joined));
    }
  }

  const std::vector<Crowd>& crowds_;
  const Rule& rule_;
  std::optional<Partition> best_;
  std::int64_t choices_left_ = 2000;  // Then it takes the first of each, which bounds the time for a huge lattice.
};

}  // namespace

std::vector<Points> separate(const Orbit& orbit, const Rule& rule, bool flat) {
  const Islands islands = islands_of(orbit, Offsets(rule.neighbourhood, flat));
  const PartSearch search(islands, rule);
  const std::vector<std::uint32_t> part_of_island = search.best().numbered();
  std::vector<Points> parts(search.best().sets());
  const Points& cells = orbit.phases[0];
  for (std::size_t i = 0; i < cells.size(); ++i) parts[part_of_island[islands.of_cell[i]]].push_back(cells[i]);
  return parts;
}

}  // namespace vida
