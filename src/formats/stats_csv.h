// A game's figures as CSV, a row a turn, in a file that grows as the game goes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/io/output_file.h"
#include "vida/game.h"

namespace vida {

constexpr std::string_view kStatsHeader =
    "turn,alive,born,died,mean_born,mean_died,frozen,mean_gene1,mean_gene2,mean_gene3,sd_gene1,sd_gene2,sd_gene3";

/// False for a count that has passed what Figures holds.
constexpr bool is_exact(std::uint64_t count) { return count != UINT64_MAX; }

/// Figures and genes of one turn, ending in a line feed. A count that is not exact is left empty, but for `alive`,
/// which may be given in decimal.
std::string stats_row(const Figures& figures, const std::optional<GeneFigures>& genes,
                      std::string_view exact_alive = {});

/// Throws as OutputFile does.
class StatsFile {
 public:
  /// Writes the row of the game's first turn, in a new file. Past turn 0, a file that holds this game's figures is
  /// instead cut back to that turn, so that it ends up as that of an unbroken run with a row every `every` turns. If
  /// it holds anything else, it is left alone and an InputError is thrown.
  StatsFile(const std::string& path, const BoardView& game, const std::optional<GeneFigures>& genes,
            std::uint64_t every);

  /// Does nothing if that turn has its row already.
  void add(const BoardView& game, const std::optional<GeneFigures>& genes);
  void flush() { file_.flush(); }
  void sync() { file_.sync(); }
  void finish() { file_.commit(); }

 private:
  /// The start of an earlier file that stays.
  struct Kept {
    std::uint64_t bytes = 0;
    bool has_rows = false;
  };
  static Kept find_kept(const std::string& path, const BoardView& game, const std::optional<GeneFigures>& genes);

  Kept kept_;
  OutputFile file_;
  std::optional<std::uint64_t> last_turn_;
};

}  // namespace vida
