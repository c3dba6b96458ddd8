#include "analysis/objects/classifier.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "analysis/objects/names.h"
#include "analysis/objects/separation.h"

namespace vida {
namespace {

constexpr std::size_t kMostCellsKept = 1 << 20;
constexpr std::uint64_t kMostOrbitCells = 1 << 22;  // In all its phases.
constexpr std::uint64_t kMostOrbitWork = 1 << 26;

}  // namespace

std::size_t Classifier::PointsHash::operator()(const Points& cells) const {
  std::uint64_t hash = 0;
  for (const Point cell : cells) {
    const auto part = [](std::int32_t value, int shift) { return static_cast<std::uint64_t>(value) << shift; };
    hash = (hash + part(cell.plane, 40) + part(cell.row, 20) + part(cell.column, 0) + 1) * 0x9E3779B97F4A7C15;
  }
  return static_cast<std::size_t>(hash ^ hash >> 32);
}

Classifier::Classifier(const Rule& rule, bool flat)
    : rule_(rule, flat), grid_(rule_), orientations_(orientations_of(rule, flat)) {}

std::optional<Placed> Classifier::place(const Points& cells, std::int64_t turn, std::int64_t longest_period) {
  at_corner_ = cells;
  const Point corner = to_corner(at_corner_);
  auto known = orbits_.find(at_corner_);
  if (known == orbits_.end()) {
    std::unique_ptr<Orbit> orbit = follow(at_corner_, longest_period);
    if (!orbit) return std::nullopt;
    cells_kept_ += 32 + cells.size() + orbit->envelope.size();
    for (const Points& phase : orbit->phases) cells_kept_ += phase.size();
    known = orbits_.emplace(at_corner_, std::move(orbit)).first;
  }
  if (known->second->period() > longest_period) return std::nullopt;
  return Placed{known->second.get(), corner, turn};
}

std::unique_ptr<Orbit> Classifier::follow(const Points& cells, std::int64_t longest_period) {
  if (!grid_.lay(cells)) return nullptr;
  const std::uint64_t most_work = grid_.work() + kMostOrbitWork;
  std::uint64_t all_cells = 0;
  std::pair<std::uint64_t, std::uint64_t> landmark;  // Shows that it has become something else, which repeats.
  Points now;
  for (std::int64_t turn = 1; turn <= longest_period && grid_.step() && grid_.alive() > 0; ++turn) {
    all_cells += grid_.alive();
    if (all_cells > kMostOrbitCells || grid_.work() > most_work || grid_.alive() > 8 * cells.size() + 1000) break;
    if (grid_.alive() == cells.size()) {
      grid_.read(now);
      const Point move = to_corner(now);
      if (now == cells) {
        std::vector<Points> phases(static_cast<std::size_t>(turn), cells);
        grid_.lay(cells);
        for (std::size_t phase = 1; phase < phases.size() && grid_.step(); ++phase) grid_.read(phases[phase]);
        return std::make_unique<Orbit>(std::move(phases), move);
      }
    }
    if (std::pair(grid_.hash(), grid_.alive()) == landmark) break;
    if (std::has_single_bit(static_cast<std::uint64_t>(turn))) landmark = {grid_.hash(), grid_.alive()};
  }
  return nullptr;
}

const std::vector<std::size_t>& Classifier::objects_in(const Orbit& orbit) {
  if (!orbit.objects.empty()) return orbit.objects;
  const std::vector<Points> parts = separate(orbit, rule_.rule, rule_.flat);
  if (parts.size() == 1) return orbit.objects = {number_of(orbit)};
  for (const Points& part : parts) {
    // A part has the limits of its own size, which a very odd one might pass. Then the whole stays one object.
    const std::optional<Placed> alone = place(part, 0, orbit.period());
    if (!alone) return orbit.objects = {number_of(orbit)};
    const std::vector<std::size_t>& numbers = objects_in(*alone->orbit);
    orbit.objects.insert(orbit.objects.end(), numbers.begin(), numbers.end());
  }
  return orbit.objects;
}

std::size_t Classifier::number_of(const Orbit& orbit) {
  Object object;
  object.period = static_cast<std::uint64_t>(orbit.period());
  object.kind = orbit.travels() ? Kind::spaceship : object.period > 1 ? Kind::oscillator : Kind::still;
  std::string best;
  Point best_move;
  Points turned;
  for (const Points& phase : orbit.phases) {
    for (const GridMap& map : orientations_) {
      turned.clear();
      for (const Point cell : phase) turned.push_back(map.of(cell));
      to_corner(turned);
      std::string spelling = spell_cells(turned);
      if (!best.empty() && !is_better_spelling(spelling, best)) continue;
      best = std::move(spelling);
      best_move = map.of(orbit.move);
      object.cells = phase.size();
    }
  }
  object.displacement = position_of(best_move);
  object.code = rule_.flat ? "x" : "x3";
  object.code += object.kind == Kind::still ? 's' : object.kind == Kind::oscillator ? 'p' : 'q';
  object.code.append(std::to_string(object.kind == Kind::still ? object.cells : object.period))
      .append("_")
      .append(best);
  const auto [entry, is_new] = numbers_.emplace(object.code, objects_.size());
  if (is_new) {
    object.name = name_of_object(object.code, rule_.rule);
    objects_.push_back(std::move(object));
  }
  return entry->second;
}

void Classifier::forget_if_full() {
  if (cells_kept_ < kMostCellsKept) return;
  orbits_.clear();
  cells_kept_ = 0;
}

void sort_commonest_first(std::vector<ObjectCount>& objects) {
  std::sort(objects.begin(), objects.end(), [](const ObjectCount& a, const ObjectCount& b) {
    return a.count != b.count ? a.count > b.count : is_better_spelling(a.code, b.code);
  });
}

}  // namespace vida
