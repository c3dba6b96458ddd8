// One turn of one cell, step by step as docs/rules.md tells it. The tests hold it against the engine.
#include <algorithm>
#include <bit>
#include <cstdint>

#include "analysis/explain/explain_parts.h"
#include "model/edges.h"
#include "model/neighbourhood.h"
#include "model/sites.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/error.h"
#include "vida/explain.h"

namespace vida {
namespace {

/// The cell's own bit among the nine of an arrangement.
constexpr unsigned kMiddleOfBlock = 16;

bool lives_next(const Arrangements& table, unsigned block) { return (table[block / 64] >> block % 64 & 1) != 0; }

Outcome cause_of_death(const CellTurn& turn) {
  const int count = static_cast<int>(turn.neighbours.size());
  if (turn.needed == 0) return Outcome::dies;
  if (count < std::countr_zero(turn.needed)) return Outcome::dies_lonely;
  return (turn.needed >> count) == 0 ? Outcome::dies_crowded : Outcome::dies;
}

class NextTurn {
 public:
  explicit NextTurn(const Game& game)
      : game_(game), scenario_(game.scenario()), number_(game.figures().turn + 1), sites_(scenario_, number_) {}

  CellTurn of(Position at) const {
    CellTurn turn = without_portals(at);
    if (!can_appear(scenario_.sites, Site::portal)) return turn;
    if (turn.outcome == Outcome::stays_dead) receive_copy(turn);
    if (turn.outcome == Outcome::born && turn.site == Site::portal) {
      turn.exit = jumped(at, portal_jump(scenario_, number_));
      const CellTurn there = without_portals(*turn.exit);
      turn.reaches_exit = there.outcome == Outcome::stays_dead && there.site != Site::contaminated;
    }
    return turn;
  }

 private:
  Position jumped(Position from, Position by) const { return portal_exit(scenario_.edges, scenario_.shape, from, by); }

  std::uint32_t draw(Stream stream, Position at) const { return Draws(scenario_.seed, stream, number_).at(at); }

  CellTurn without_portals(Position at) const {
    CellTurn turn;
    turn.turn = number_;
    turn.at = at;
    turn.before = turn.after = game_.cell(at);
    turn.site = sites_.at(at);
    const bool lives = apply_rule(turn);
    const bool fades = turn.before.age + 1 <= scenario_.rule.states - 2;
    const Cell faded = fades ? Cell{State::fading, {}, static_cast<std::uint8_t>(turn.before.age + 1)} : Cell{};
    switch (turn.before.state) {
      case State::inert: turn.outcome = Outcome::stays_inert; break;
      case State::fading:
        turn.outcome = Outcome::fades;
        turn.after = faded;
        break;
      case State::alive:
        turn.outcome = lives ? Outcome::survives : cause_of_death(turn);
        turn.inherited = turn.before.genes;
        turn.after = lives ? Cell{State::alive, afflicted(turn), 0} : faded;
        break;
      case State::dead:
        if (!lives) break;
        turn.outcome = turn.site == Site::contaminated ? Outcome::blocked : Outcome::born;
        if (turn.outcome == Outcome::blocked) break;
        inherit(turn);
        turn.after = {State::alive, afflicted(turn), 0};
    }
    return turn;
  }

  /// Lists the live neighbours, and returns them as an arrangement if the board is flat.
  unsigned find_neighbours(CellTurn& turn) const {
    unsigned arrangement = 0;
    for (const Offset offset : Offsets(scenario_.rule.neighbourhood, scenario_.shape.flat())) {
      const Position beside = turn.at + Position{offset.row, offset.column, offset.plane};
      const std::optional<Position> at = neighbour_at(scenario_.edges, scenario_.shape, beside);
      const Cell cell = at ? game_.cell(*at) : Cell{};
      if (cell.state != State::alive) continue;
      turn.neighbours.push_back({*at, cell.genes});
      arrangement |= 1U << (4 - 3 * offset.row - offset.column);
    }
    return arrangement;
  }

  /// Whether the neighbours keep the cell alive or give it birth.
  bool apply_rule(CellTurn& turn) const {
    const Rule& rule = scenario_.rule;
    const bool alive = turn.before.state == State::alive;
    const unsigned arrangement = find_neighbours(turn) | (alive ? kMiddleOfBlock : 0);
    const Counts count = counts(static_cast<int>(turn.neighbours.size()));
    const RuleCounts own = rule_counts(rule, alive);
    const bool by_rule = rule.arrangements ? lives_next(*rule.arrangements, arrangement) : (own.always & count) != 0;
    if (turn.before.state == State::dead && turn.site == Site::fertile) {
      turn.needed = fertile_birth(scenario_);
      turn.helped = !by_rule && (turn.needed & count) != 0;
      return (turn.needed & count) != 0;
    }
    turn.needed = own.always | own.sometimes;
    turn.by_arrangement = (own.sometimes & count) != 0;
    return by_rule;
  }

  void inherit(CellTurn& turn) const {
    const std::vector<LiveNeighbour>& parents = turn.neighbours;
    if (parents.empty() || !scenario_.has_genes()) return;
    const std::uint32_t lot = draw(Stream::crossover, turn.at);
    for (std::size_t gene = 0; gene < 3; ++gene) {
      if (const LiveNeighbour* parent = giver_of(gene, parents, lot)) {
        turn.inherited[gene] = parent->genes[gene];
        turn.gene_parents[gene] = parent->at;
      } else if (scenario_.inheritance != Inheritance::peak) {
        std::size_t sum = 0;
        for (const LiveNeighbour& each : parents) sum += each.genes[gene];
        turn.inherited[gene] = static_cast<std::uint8_t>((2 * sum + parents.size()) / (2 * parents.size()));
      }
    }
  }

  /// The parent whose gene is copied, if one's is.
  const LiveNeighbour* giver_of(std::size_t gene, const std::vector<LiveNeighbour>& parents, std::uint32_t lot) const {
    const auto lower = [gene](const LiveNeighbour& a, const LiveNeighbour& b) { return a.genes[gene] < b.genes[gene]; };
    const LiveNeighbour* highest = &*std::max_element(parents.begin(), parents.end(), lower);
    switch (scenario_.inheritance) {
      case Inheritance::none:
      case Inheritance::average: break;
      case Inheritance::ranked:
        if (gene == 1) break;
        return gene == 0 ? highest : &*std::min_element(parents.begin(), parents.end(), lower);
      case Inheritance::peak: return highest->genes[gene] == 255 ? highest : nullptr;
      case Inheritance::crossover: return &parents[(lot >> 10 * gene & 1023) * parents.size() >> 10];
      case Inheritance::clone: {
        const std::uint64_t mark = lot * total_weight(parents, scenario_.selection) >> 32;
        std::uint64_t sum = 0;
        for (const LiveNeighbour& parent : parents) {
          if ((sum += parent_weight(parent, scenario_.selection)) > mark) return &parent;
        }
      }
    }
    return nullptr;
  }

  Genes afflicted(const CellTurn& turn) const {
    Genes genes = turn.inherited;
    if (!scenario_.has_genes()) return genes;
    const std::uint32_t effect = draw(Stream::effect, turn.at);
    if (turn.site == Site::poisoned) genes[poisoned_gene(effect)] = 0;
    const bool mutates = turn.site == Site::radioactive && turn.outcome == Outcome::born;
    return mutates ? mutated(genes, effect, scenario_.mutation) : genes;
  }

  void receive_copy(CellTurn& turn) const {
    const Position origin = jumped(turn.at, Position{} - portal_jump(scenario_, number_));
    if (sites_.at(origin) != Site::portal) return;
    const CellTurn there = without_portals(origin);
    if (there.outcome != Outcome::born) return;
    turn.origin = origin;
    turn.outcome = turn.site == Site::contaminated ? Outcome::blocked : Outcome::copied;
    if (turn.outcome == Outcome::blocked) return;
    turn.after = there.after;
    turn.inherited = there.after.genes;
  }

  const Game& game_;
  const Scenario& scenario_;
  std::uint64_t number_;
  SiteMap sites_;
};

}  // namespace

RuleCounts rule_counts(const Rule& rule, bool alive) {
  if (!rule.arrangements) return {alive ? rule.survival : rule.birth, 0};
  Counts some = 0;
  Counts not_all = 0;
  for (unsigned block = 0; block < 512; ++block) {
    if (((block & kMiddleOfBlock) != 0) != alive) continue;
    (lives_next(*rule.arrangements, block) ? some : not_all) |= counts(std::popcount(block & ~kMiddleOfBlock));
  }
  return {some & ~not_all, some & not_all};
}

Position shortest_jump(const Scenario& scenario, std::uint64_t turn) {
  const Position jump = portal_jump(scenario, turn);
  if (scenario.edges == Edges::none) return jump;
  const auto part = [](std::int64_t ahead, std::int64_t side) { return ahead > side / 2 ? ahead - side : ahead; };
  const Shape shape = scenario.shape;
  return {part(jump.row, shape.rows), part(jump.column, shape.columns), part(jump.plane, shape.planes)};
}

CellTurn next_turn_of(const Game& game, Position at) { return NextTurn(game).of(at); }

Explanation explain_cell(const Game* before, const Game& now, Position at) {
  Explanation explanation{std::nullopt, next_turn_of(now, at)};
  if (before == nullptr) return explanation;
  if (before->figures().turn + 1 != now.figures().turn) {
    throw InputError(
        tr("turn {} is not the one before turn {}", grouped(before->figures().turn), grouped(now.figures().turn)));
  }
  CellTurn last = next_turn_of(*before, at);
  explanation.drawn = last.after != explanation.next.before;
  if (!explanation.drawn) explanation.last = std::move(last);
  return explanation;
}

}  // namespace vida
