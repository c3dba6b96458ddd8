#include "plain_stepper.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace vida::test {
namespace {

enum PlainStream { kFill, kFounder, kSite, kEffect, kCrossover, kJump };

std::uint64_t plain_fold(std::uint64_t key, std::uint64_t value) {
  std::uint64_t x = key + 0x9E3779B97F4A7C15 * (value + 1);
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
  x = (x ^ x >> 27) * 0x94D049BB133111EB;
  return x ^ x >> 31;
}

std::uint32_t plain_quota(double chance) { return static_cast<std::uint32_t>(std::floor(chance * 16777216)); }

int plain_byte(std::uint32_t word, int i) { return static_cast<int>(word >> 8 * i & 255); }

bool has_count(Counts set, std::size_t count) { return (set >> count & 1) != 0; }

bool counts_offset(Neighbourhood neighbourhood, bool flat, Position offset) {
  std::vector<std::int64_t> parts;
  for (const std::int64_t part : {offset.plane, offset.row, offset.column}) {
    if (part != 0) parts.push_back(part);
  }
  if (parts.empty() || (flat && offset.plane != 0)) return false;
  if (neighbourhood == Neighbourhood::faces) return parts.size() == 1;
  if (neighbourhood == Neighbourhood::edges) return parts.size() == 2;
  if (neighbourhood == Neighbourhood::corners) return parts.size() == 3;
  if (neighbourhood == Neighbourhood::full || parts.size() == 1) return true;
  return parts.size() == 2 && (flat ? parts[0] == parts[1] : parts[0] == -parts[1]);
}

Counts fertile_counts(const Scenario& scenario) {
  if (scenario.sites.fertile_birth) return *scenario.sites.fertile_birth;
  Counts lowered = 0;
  for (int count = 0; count <= 26; ++count) {
    if (has_count(scenario.rule.birth, count)) lowered |= 1U << (count > 1 ? count - 1 : count);
  }
  return lowered;
}

}  // namespace

std::uint32_t plain_draw(std::uint64_t seed, int stream, std::uint64_t turn, Position at) {
  const std::uint64_t key = plain_fold(plain_fold(plain_fold(plain_fold(seed, stream), turn), at.plane), at.row);
  auto x = static_cast<std::uint32_t>(at.column * 0x9E3779B9 + key);
  x = (x ^ x >> 16) * 0x7FEB352D;
  x = x ^ static_cast<std::uint32_t>(key >> 32);
  x = (x ^ x >> 15) * 0x846CA68B;
  return x ^ x >> 16;
}

PlainStepper::PlainStepper(const Scenario& scenario)
    : scenario_(scenario), held_{{}, scenario.shape}, cells_(scenario.shape.cells()), copies_(cells_.size()) {
  for (int i = 0; i < 27; ++i) {
    const Position offset{i / 3 % 3 - 1, i % 3 - 1, i / 9 - 1};
    if (counts_offset(scenario.rule.neighbourhood, scenario.shape.flat(), offset)) offsets_.push_back(offset);
  }
  place_random_cells();
  for (const LiveCell& live : scenario.start.cells) make_room({live.at, {}});
  for (const Position at : scenario.start.inert) make_room({at, {}});
  for (const LiveCell& live : scenario.start.cells) cells_[index(live.at)] = founder(live.at, live.genes);
  for (const Position at : scenario.start.inert) cells_[index(at)] = {State::inert, {}, 0};
  for (const Cell& each : cells_) figures_.alive += each.state == State::alive ? 1 : 0;
}

void PlainStepper::place_random_cells() {
  const Start& start = scenario_.start;
  const Shape shape = scenario_.shape;
  const Shape box = start.box.value_or(shape);
  std::vector<std::pair<std::uint32_t, std::size_t>> drawn;
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    const Position at = position(i);
    const Position in_box{at.row - (shape.rows - box.rows) / 2, at.column - (shape.columns - box.columns) / 2,
                          at.plane - (shape.planes - box.planes) / 2};
    if (box.contains(in_box)) drawn.emplace_back(draw(kFill, at), i);
  }
  if (start.count) std::sort(drawn.begin(), drawn.end());
  for (std::size_t rank = 0; rank < drawn.size(); ++rank) {
    if (rank < start.count.value_or(0) || drawn[rank].first >> 8 < plain_quota(start.density.value_or(0))) {
      cells_[drawn[rank].second] = founder(position(drawn[rank].second), std::nullopt);
    }
  }
}

void PlainStepper::make_room(const Box& needed) {
  if (scenario_.edges != Edges::none || held_.contains(needed)) return;
  const PlainStepper old = *this;
  held_ = held_.joined(needed);
  cells_.resize(held_.shape.cells());
  copies_.resize(cells_.size());
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    cells_[i] = old.cell(position(i));
    copies_[i] = old.is_copy(position(i)) ? 1 : 0;
  }
}

void PlainStepper::set_cell(Position at, Cell cell) {
  make_room({at, {}});
  Cell& old = cells_[index(at)];
  figures_.alive += (cell.state == State::alive ? 1 : 0) - (old.state == State::alive ? 1 : 0);
  if (cell != old) figures_.quiet_turns = 0;
  old = cell;
  copies_[index(at)] = 0;
}

void PlainStepper::step() {
  ++figures_.turn;
  figures_.sites = {};
  const Position by = jump();
  if (scenario_.edges == Edges::none) {
    const Position one{1, 1, scenario_.shape.flat() ? 0 : 1};
    const bool portals = scenario_.sites.portal > 0 || !scenario_.sites.pinned.empty();
    Box needed;
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      if (cells_[i].state == State::alive) needed = needed.joined(Box::between(position(i) - one, position(i) + one));
    }
    make_room(portals ? needed.joined({needed.corner + by, needed.shape}) : needed);
  }
  std::vector<Cell> next(cells_.size());
  for (std::size_t i = 0; i < cells_.size(); ++i) next[i] = next_cell(position(i));

  const std::vector<Cell> before_copies = next;
  std::fill(copies_.begin(), copies_.end(), 0);
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    const Position at = position(i);
    if (cells_[i].state != State::dead || before_copies[i].state != State::alive || site(at) != Site::portal) continue;
    const std::size_t exit = index({at.row + by.row, at.column + by.column, at.plane + by.plane});
    if (cells_[exit].state != State::dead || before_copies[exit].state == State::alive) continue;
    if (site(position(exit)) == Site::contaminated) {
      ++figures_.sites.blocked;
      continue;
    }
    next[exit] = next[i];
    copies_[exit] = 1;
    ++figures_.sites.copies;
  }

  figures_.born = figures_.died = 0;
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    figures_.born += cells_[i].state != State::alive && next[i].state == State::alive ? 1 : 0;
    figures_.died += cells_[i].state == State::alive && next[i].state != State::alive ? 1 : 0;
  }
  figures_.alive += figures_.born - figures_.died;
  figures_.total_born += figures_.born;
  figures_.total_died += figures_.died;
  figures_.quiet_turns = next == cells_ ? std::min(figures_.quiet_turns + 1, 2) : 0;
  cells_ = next;
}

bool PlainStepper::lives(Position at, Counts by_count, std::size_t neighbours) const {
  if (!scenario_.rule.arrangements) return has_count(by_count, neighbours);
  std::size_t block = 0;
  for (int i = 0; i < 9; ++i)
    block = 2 * block + (seen(at + Position{i / 3 - 1, i % 3 - 1, 0}).state == State::alive ? 1 : 0);
  return ((*scenario_.rule.arrangements)[block / 64] >> block % 64 & 1) != 0;
}

Cell PlainStepper::seen(Position neighbour) const {
  return scenario_.edges == Edges::wrap ? cells_[index(neighbour)] : cell(neighbour);
}

Cell PlainStepper::next_cell(Position at) {
  const Rule& rule = scenario_.rule;
  Cell now = cell(at);
  if (now.state == State::inert) return now;
  const Cell faded = now.age + 1 <= rule.states - 2 ? Cell{State::fading, {}, std::uint8_t(now.age + 1)} : Cell{};
  if (now.state == State::fading) return faded;
  const std::vector<Genes> live = parents(at);
  if (now.state == State::alive) {
    if (!lives(at, rule.survival, live.size())) return faded;
    afflict(now, false, at);
    return now;
  }
  const Site here = site(at);
  const bool by_rule = lives(at, rule.birth, live.size());
  if (!(here == Site::fertile ? has_count(fertile_counts(scenario_), live.size()) : by_rule)) return now;
  if (here == Site::contaminated) {
    ++figures_.sites.blocked;
    return now;
  }
  figures_.sites.helped += by_rule ? 0 : 1;
  Cell newborn{State::alive, inherit(live, at), 0};
  afflict(newborn, true, at);
  return newborn;
}

std::vector<Genes> PlainStepper::parents(Position at) const {
  std::vector<Genes> live;
  for (const Position& offset : offsets_) {
    const Cell neighbour = seen(at + offset);
    if (neighbour.state == State::alive) live.push_back(neighbour.genes);
  }
  return live;
}

Genes PlainStepper::inherit(const std::vector<Genes>& parents, Position at) const {
  Genes genes{};
  const int n = static_cast<int>(parents.size());
  if (scenario_.inheritance == Inheritance::clone) {
    std::uint64_t whole = 0;
    for (const Genes& parent : parents) whole += 256 + scenario_.selection * parent[0];
    std::uint64_t running = 0;
    for (const Genes& parent : parents) {
      running += 256 + scenario_.selection * parent[0];
      if (running > draw(kCrossover, at) * whole >> 32) return parent;
    }
  }
  for (int i = 0; i < 3 && n > 0; ++i) {
    int sum = 0;
    int highest = 0;
    int lowest = 255;
    for (const Genes& parent : parents) {
      sum += parent[i];
      highest = std::max<int>(highest, parent[i]);
      lowest = std::min<int>(lowest, parent[i]);
    }
    const int mean = (2 * sum + n) / (2 * n);
    switch (scenario_.inheritance) {
      case Inheritance::clone:
      case Inheritance::none: break;
      case Inheritance::average: genes[i] = mean; break;
      case Inheritance::ranked: genes[i] = std::array{highest, mean, lowest}[i]; break;
      case Inheritance::peak: genes[i] = highest == 255 ? 255 : 0; break;
      case Inheritance::crossover: genes[i] = parents[(draw(kCrossover, at) >> 10 * i & 1023) * n >> 10][i]; break;
    }
  }
  return genes;
}

void PlainStepper::afflict(Cell& cell, bool newborn, Position at) {
  if (!scenario_.has_genes()) return;
  const Site here = site(at);
  const std::uint32_t w = draw(kEffect, at);
  if (here == Site::poisoned) {
    figures_.sites.poisoned += std::exchange(cell.genes[std::uint64_t{w} * 3 >> 32], 0) != 0 ? 1 : 0;
  }
  if (here != Site::radioactive || !newborn) return;
  ++figures_.sites.mutations;
  const std::uint32_t hit = 1 + ((w >> 24) * 7 >> 8);
  const int m = scenario_.mutation;
  for (int i = 0; i < 3; ++i) {
    if ((hit >> i & 1) == 0) continue;
    cell.genes[i] = std::clamp(cell.genes[i] + ((2 * plain_byte(w, i) + 1) * (2 * m + 1) >> 9) - m, 0, 255);
  }
}

Site PlainStepper::site(Position at) const {
  const Sites& sites = scenario_.sites;
  for (std::size_t i = sites.pinned.size(); i-- > 0;) {
    if (sites.pinned[i].at == at) return sites.pinned[i].kind;
  }
  if (figures_.turn == 0 && sites.redraw == Redraw::turn) return Site::plain;
  const std::uint32_t u = draw(kSite, at) >> 8;
  std::uint32_t end = 0;
  if (u < (end += plain_quota(sites.contaminated))) return Site::contaminated;
  if (u < (end += plain_quota(sites.poisoned))) return Site::poisoned;
  if (u < (end += plain_quota(sites.fertile))) return Site::fertile;
  if (u < (end += plain_quota(sites.portal))) return Site::portal;
  return u < end + plain_quota(sites.radioactive) ? Site::radioactive : Site::plain;
}

Position PlainStepper::jump() const {
  const Shape shape = scenario_.shape;
  const auto part = [&](int axis, std::int64_t side) {
    const std::int64_t drawn = draw(kJump, {0, axis, 0}) * side >> 32;
    return scenario_.edges == Edges::none && 2 * drawn > side ? drawn - side : drawn;
  };
  return scenario_.sites.jump.value_or(Position{part(0, shape.rows), part(1, shape.columns), part(2, shape.planes)});
}

Cell PlainStepper::founder(Position at, std::optional<Genes> genes) const {
  Cell live{State::alive, {}, 0};
  for (int i = 0; i < 3 && scenario_.has_genes(); ++i) {
    live.genes[i] = genes ? (*genes)[i] : plain_byte(draw(kFounder, at), i);
  }
  return live;
}

std::uint32_t PlainStepper::draw(int stream, Position at) const {
  const bool once = (stream == kSite || stream == kJump) && scenario_.sites.redraw == Redraw::game;
  return plain_draw(scenario_.seed, stream, once ? 0 : figures_.turn, at);
}

std::size_t PlainStepper::index(Position on_board) const {
  const Shape& shape = held_.shape;
  const Position at{on_board.row - held_.corner.row, on_board.column - held_.corner.column,
                    on_board.plane - held_.corner.plane};
  const auto around = [](std::int64_t value, std::int64_t side) {
    return value >= 0 && value < side ? value : (value % side + side) % side;
  };
  return (around(at.plane, shape.planes) * shape.rows + around(at.row, shape.rows)) * shape.columns +
         around(at.column, shape.columns);
}

Position PlainStepper::position(std::size_t index) const {
  const auto i = static_cast<std::int64_t>(index);
  const Shape& shape = held_.shape;
  return held_.corner + Position{i / shape.columns % shape.rows, i % shape.columns, i / shape.columns / shape.rows};
}

}  // namespace vida::test
