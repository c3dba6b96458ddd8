// Why a cell lives or dies, and a game's rules: as facts, and as sentences in the current language.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vida/game.h"

#pragma GCC visibility push(default)
namespace vida {

/// What a turn does to a cell.
enum class Outcome : std::uint8_t {
  stays_dead,
  born,
  copied,   ///< Born as the copy of a newborn on a portal.
  blocked,  ///< A birth, or a portal's copy, that a contaminated site prevents.
  survives,
  dies_lonely,   ///< It has fewer neighbours than any survival count.
  dies_crowded,  ///< It has more.
  dies,          ///< Its count lies between two survival counts, its arrangement is wrong, or nothing survives.
  fades,
  stays_inert,
};

struct LiveNeighbour {
  Position at;
  Genes genes{};

  friend bool operator==(const LiveNeighbour&, const LiveNeighbour&) = default;
};

/// One turn of one cell.
struct CellTurn {
  std::uint64_t turn = 0;
  Position at;
  Site site = Site::plain;
  Cell before;
  Cell after;
  Outcome outcome = Outcome::stays_dead;

  /// Before the turn. They are a newborn's parents, in their order; one that counts twice is listed twice.
  std::vector<LiveNeighbour> neighbours;
  /// The counts with which this cell can survive or, if it is not alive, be born on this site.
  Counts needed = 0;
  /// With so many neighbours, the rule looks at their arrangement too.
  bool by_arrangement = false;
  /// It is born only because its site is fertile.
  bool helped = false;

  /// The genes of a newborn or a survivor before radiation or poison acts on them.
  Genes inherited{};
  /// The parent that each of a newborn's genes is taken from, unless it is a mean or comes from none.
  std::array<std::optional<Position>, 3> gene_parents;

  /// The portal whose newborn is copied here, or would be but for contamination.
  std::optional<Position> origin;
  /// For a cell born on a portal: where that leads, and whether the copy is born there.
  std::optional<Position> exit;
  bool reaches_exit = false;
};

/// What the game's next turn will do to a cell. It reads only the cells around it, and around a portal's other end.
CellTurn next_turn_of(const Game& game, Position at);

struct Explanation {
  /// The turn that made the board. Left out if the board before it is not known, or the cell was drawn since.
  std::optional<CellTurn> last;
  CellTurn next;
  /// The cell is not as the last turn left it.
  bool drawn = false;
};

/// `before` is the same game one turn earlier, as History::previous gives it, or null.
/// Throws InputError for a position off the board, or if `before` is at any other turn.
Explanation explain_cell(const Game* before, const Game& now, Position at);

/// What happened to the cell, if that is known, and then what will: a paragraph each. Positions count from 1.
std::vector<std::string> in_words(const Explanation& explanation, const Scenario& scenario);

/// A paragraph each for birth, survival and the edges, for the genes, and for every kind of site that can appear.
std::vector<std::string> rule_in_words(const Scenario& scenario);

/// The kinds of site, plain aside, that the game can have.
std::vector<Site> possible_sites(const Scenario& scenario);

/// The portals' jump in a turn; on a board with edges, the shorter way round each axis.
Position shortest_jump(const Scenario& scenario, std::uint64_t turn);

}  // namespace vida
#pragma GCC visibility pop
