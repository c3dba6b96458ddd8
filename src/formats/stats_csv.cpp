#include "formats/stats_csv.h"

#include <fmt/format.h>

#include <cmath>
#include <vector>

#include "formats/studies/earlier_rows.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr std::size_t kStatsColumns = 13;
constexpr char kStatsGzipByte = 0x1F;

bool has_exact_totals(const Figures& figures) {
  return is_exact(figures.alive) && is_exact(figures.total_born) && is_exact(figures.total_died);
}

std::string count_field(std::uint64_t count) { return is_exact(count) ? std::to_string(count) : ""; }

std::string mean_field(std::uint64_t total, double mean) { return is_exact(total) ? fmt::format("{:.4f}", mean) : ""; }

/// The turn of a row that can belong to the game with these figures. Any turn's live cells, less the births and plus
/// the deaths so far, are the starting cells, and births only add up. The row's means give both totals, rounded.
std::optional<std::uint64_t> turn_of_own_row(std::string_view row, const Figures& game) {
  const std::vector<std::string_view> fields = split_at(row, ",");
  if (fields.size() != kStatsColumns) return {};
  const auto turn = to_integer(fields[0]);
  const auto alive = to_decimal(fields[1]);
  const auto mean_born = to_decimal(fields[4]);
  const auto mean_died = to_decimal(fields[5]);
  if (!turn || *turn < 0 || !alive) return {};
  if (!mean_born || !mean_died) {
    // Totals that were too large to count stay so, but a row after the saved turn is not kept anyway.
    const bool possible = static_cast<std::uint64_t>(*turn) > game.turn || !has_exact_totals(game);
    return possible && (fields[4].empty() || fields[5].empty()) ? turn : std::nullopt;
  }
  if (!has_exact_totals(game)) return turn;

  const auto turns = static_cast<double>(*turn);
  const double born = *mean_born * turns;
  const double slack = turns * 1e-4 + (born + *alive) * 1e-12 + 0.01;
  const auto starting_cells = static_cast<double>(game.alive + game.total_died - game.total_born);
  if (std::abs(*alive - born + *mean_died * turns - starting_cells) > slack) return {};
  if (static_cast<std::uint64_t>(*turn) < game.turn && born > static_cast<double>(game.total_born) + slack) return {};
  return *turn;
}

}  // namespace

std::string stats_row(const Figures& figures, const std::optional<GeneFigures>& genes, std::string_view exact_alive) {
  const std::string counts = fmt::format(
      "{},{},{},{},{},{},{:d}", figures.turn, exact_alive.empty() ? count_field(figures.alive) : exact_alive,
      count_field(figures.born), count_field(figures.died), mean_field(figures.total_born, figures.mean_born()),
      mean_field(figures.total_died, figures.mean_died()), figures.frozen());
  if (!genes) return counts + ",,,,,,\n";
  return fmt::format("{},{:.4f},{:.4f},{:.4f},{:.4f},{:.4f},{:.4f}\n", counts, genes->mean[0], genes->mean[1],
                     genes->mean[2], genes->deviation[0], genes->deviation[1], genes->deviation[2]);
}

StatsFile::Kept StatsFile::find_kept(const std::string& path, const BoardView& game,
                                     const std::optional<GeneFigures>& genes) {
  const Figures& figures = game.figures();
  if (figures.turn == 0) return {};
  EarlierRows rows(path);
  const bool has_header = rows.next();
  if (rows.line().starts_with(kStatsGzipByte)) {
    throw InputError(
        tr("{} is compressed, so its figures cannot be continued: unpack it with gunzip and name the plain file, or "
           "choose another name",
           printable(path)));
  }
  const auto refuse = [&] {
    throw InputError(
        tr("{}, line {}: this file does not hold the saved game's figures as vida wrote them, so it cannot be "
           "continued: choose another name, or delete the file",
           printable(path), rows.line_number()));
  };
  if (!has_header && kStatsHeader.starts_with(rows.line())) return {};
  if (trim_blanks(rows.line()) != kStatsHeader) refuse();

  const std::string own_row = stats_row(figures, genes, game.exact_alive());
  Kept kept;
  while (rows.next()) {
    const std::string_view text = trim_blanks(rows.line());
    if (text.empty()) continue;
    const std::optional<std::uint64_t> turn = turn_of_own_row(text, figures);
    if (!turn || (turn == figures.turn && text != trim_blanks(own_row))) refuse();
    if (turn >= figures.turn) break;
    kept.has_rows = true;
  }
  kept.bytes = rows.bytes_before();
  return kept;
}

StatsFile::StatsFile(const std::string& path, const BoardView& game, const std::optional<GeneFigures>& genes,
                     std::uint64_t every)
    : kept_(find_kept(path, game, genes)), file_(OutputFile::growing(path, kept_.bytes)) {
  if (kept_.bytes == 0) file_.write(std::string(kStatsHeader) + '\n');
  if (!kept_.has_rows || game.figures().turn % every == 0) add(game, genes);
  flush();
}

void StatsFile::add(const BoardView& game, const std::optional<GeneFigures>& genes) {
  if (last_turn_ == game.figures().turn) return;
  file_.write(stats_row(game.figures(), genes, game.exact_alive()));
  last_turn_ = game.figures().turn;
}

}  // namespace vida
