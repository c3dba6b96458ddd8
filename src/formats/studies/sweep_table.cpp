#include "formats/studies/sweep_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "formats/stats_csv.h"
#include "formats/studies/earlier_rows.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "text/words.h"

namespace vida {
namespace {

// From the seed to the fate.
constexpr std::size_t kSweepResultColumns = 16;

/// With the comma after it.
std::string sweep_field(const std::string& typed) {
  std::string text = printable(typed);
  if (text.find_first_of(",\"") == std::string::npos) return text + ',';
  replace_all(text, "\"", "\"\"");
  return '"' + text + "\",";
}

std::string sweep_line_start(const Sweep& sweep, std::uint64_t game) {
  std::string start;
  for (const std::string& value : sweep.values(game)) start += sweep_field(value);
  return start + std::to_string(sweep.seed(game)) + ',';
}

/// A count that is too large for Figures, or was left empty for that reason, is the largest.
std::uint64_t count_in_field(std::string_view field) {
  std::uint64_t count = UINT64_MAX;
  std::from_chars(field.data(), field.data() + field.size(), count);
  return count;
}

std::uint64_t total_in_field(std::string_view mean, std::uint64_t turns) {
  const double total = std::round(to_decimal(mean).value_or(0) * static_cast<double>(turns));
  return total >= 0 && total < 0x1p64 ? static_cast<std::uint64_t>(total) : UINT64_MAX;
}

template <class Enum>
std::optional<Enum> enumerator_in_field(std::string_view field, std::initializer_list<Enum> all) {
  const auto* found = std::find_if(all.begin(), all.end(), [&](Enum each) { return to_string(each) == field; });
  return found == all.end() ? std::nullopt : std::optional(*found);
}

}  // namespace

std::string sweep_header(const std::vector<Variation>& variations) {
  std::string keys;
  for (const Variation& variation : variations) keys += sweep_field(variation.key);
  return fmt::format("{}seed,{},stopped,fate", keys, kStatsHeader);
}

std::string sweep_line(const Sweep& sweep, const SweepRow& row) {
  return fmt::format("{}{},{},{}", sweep_line_start(sweep, row.game),
                     trim_blanks(stats_row(row.figures, row.genes, row.exact_alive)), to_string(row.stopped),
                     to_string(row.fate));
}

std::optional<SweepRow> read_sweep_line(const Sweep& sweep, std::uint64_t game, std::string_view line) {
  if (game >= sweep.games()) return {};
  const std::string start = sweep_line_start(sweep, game);
  if (!line.starts_with(start)) return {};
  const std::vector<std::string_view> fields = split_at(line.substr(start.size()), ",");
  if (fields.size() + 1 != kSweepResultColumns) return {};
  const auto stopped = enumerator_in_field(fields[13], {SweepEnd::turns, sweep.options().until});
  const auto fate =
      enumerator_in_field(fields[14], {SweepFate::dies, SweepFate::settles, SweepFate::grows, SweepFate::churns});
  const std::uint64_t turn = count_in_field(fields[0]);
  if (!stopped || !fate || turn > sweep.options().turns) return {};
  if (stopped == SweepEnd::turns && turn != sweep.options().turns) return {};

  const Figures figures{turn,
                        count_in_field(fields[1]),
                        count_in_field(fields[2]),
                        count_in_field(fields[3]),
                        total_in_field(fields[4], turn),
                        total_in_field(fields[5], turn),
                        fields[6] == "1" ? 2 : 0,
                        {}};
  const auto number = [&](std::size_t field) { return to_decimal(fields[field]).value_or(0); };
  std::optional<GeneFigures> genes;
  if (!fields[7].empty()) genes = GeneFigures{{number(7), number(8), number(9)}, {number(10), number(11), number(12)}};
  return SweepRow{game, sweep.seed(game), figures, std::string(fields[1]), genes, *stopped, *fate};
}

std::optional<std::uint64_t> first_seed_in_table(const std::string& path, const std::vector<Variation>& variations) {
  EarlierRows rows(path);
  if (!rows.next() || rows.line() != sweep_header(variations) || !rows.next()) return {};
  const std::vector<std::string_view> fields = split_at(rows.line(), ",");
  if (fields.size() < kSweepResultColumns) return {};
  const std::optional<std::int64_t> seed = to_integer(fields[fields.size() - kSweepResultColumns]);
  return seed && *seed >= 0 ? std::optional<std::uint64_t>(*seed) : std::nullopt;
}

std::optional<KeptRows> keep_sweep_rows(const std::string& path, const Sweep& sweep,
                                        const std::function<void(const SweepRow&)>& take,
                                        const std::function<bool()>& stop) {
  const auto refusal = [&](std::uint64_t line) {
    return InputError(
        tr("{}, line {}: this file does not hold this sweep's rows as vida wrote them, so it cannot be "
           "continued: choose another name, or delete the file",
           printable(path), line));
  };
  const std::string header = sweep_header(sweep.variations());
  EarlierRows rows(path);
  if (!rows.next() && header.starts_with(rows.line())) return KeptRows{};
  if (rows.line() != header) throw refusal(1);

  KeptRows kept;
  std::optional<SweepRow> liveliest;
  std::string its_line;
  std::uint64_t its_number = 0;
  for (; rows.next(); ++kept.games) {
    const std::optional<SweepRow> row = read_sweep_line(sweep, kept.games, rows.line());
    if (!row) throw refusal(rows.line_number());
    take(*row);
    if (liveliest && row->figures.total_born <= liveliest->figures.total_born) continue;
    liveliest = row;
    its_line = rows.line();
    its_number = rows.line_number();
  }
  kept.bytes = rows.bytes_before();
  if (!liveliest) return kept;
  const auto compare = [&](const SweepRow& row) {
    if (sweep_line(sweep, row) != its_line) throw refusal(its_number);
  };
  if (sweep.play(liveliest->game, liveliest->game + 1, compare, stop) == liveliest->game) return {};
  return kept;
}

}  // namespace vida
