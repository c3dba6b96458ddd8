// vida sweep: many games, a row each.
#include "vida/sweep.h"

#include <algorithm>
#include <array>
#include <optional>

#include "app/attempts.h"
#include "app/commands.h"
#include "app/console.h"
#include "app/destinations.h"
#include "app/json.h"
#include "app/options.h"
#include "app/progress.h"
#include "app/signals.h"
#include "cluster/jobs.h"
#include "formats/io/output_file.h"
#include "formats/stats_csv.h"
#include "formats/studies/sweep_table.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/picture_files.h"
#include "vida/version.h"

namespace vida {
namespace {

// Processes wait for each other after each batch, so a batch is about this many cell updates for each core.
constexpr double kSweepBatchUpdates = 4e9;
constexpr std::uint64_t kFewestSweepRounds = 4;

/// Empty if the table is not wanted.
std::string sweep_table_name(const Options& options) {
  if (options.out.size() > 1) throw InputError(tr("{} can be given only once", "--out"));
  if (options.out.empty()) return options.json ? "" : "-";
  const std::string extension = format_extension(options.out[0]);
  if (!extension.empty() && extension != ".csv") {
    throw InputError(tr("{}: a sweep's table is .csv; for a chart use --plot", printable(options.out[0])));
  }
  return options.out[0];
}

Sweep sweep_of(const Options& options) {
  std::vector<Variation> variations;
  try {
    for (const std::string& typed : options.vary) variations.push_back(parse_variation(typed));
  } catch (const InputError& error) {
    throw InputError(std::string("--vary ") + error.what());
  }
  // A stopped sweep that drew its seed goes on with the same one.
  std::uint64_t seed = 0;
  options.team.lead([&] { seed = first_seed_in_table(sweep_table_name(options), variations).value_or(random_seed()); });
  SetupRequest request = options.setup;
  request.draw_seed = [shared = options.team.share(seed)] { return shared; };
  request.wording = [&options, variations](std::string_view name, std::string_view value) {
    const auto has_name = [&](const Variation& variation) { return variation.key == name; };
    if (std::none_of(variations.begin(), variations.end(), has_name)) return options.setup.wording(name, value);
    return fmt::format("--vary {}{}{}", name, value.empty() ? "" : "=", value);
  };
  SweepOptions wanted{.seeds = options.seeds.value_or(1), .game = options.game_options()};
  wanted.turns = options.turns.value_or(wanted.turns);
  if (options.until != Until::turns) wanted.until = options.until == Until::frozen ? SweepEnd::frozen : SweepEnd::cycle;
  std::optional<Sweep> sweep;
  options.team.together([&] { sweep = make_sweep(request, variations, wanted); });
  return std::move(sweep).value();
}

Json sweep_row_json(const Sweep& sweep, const SweepRow& row) {
  Json json;
  const std::vector<std::string> values = sweep.values(row.game);
  for (std::size_t i = 0; i < values.size(); ++i) json[sweep.variations()[i].key] = values[i];
  json["seed"] = row.seed;
  const std::string figures = stats_row(row.figures, row.genes, row.exact_alive);
  const std::vector<std::string_view> fields = split_at(trim_blanks(figures), ",");
  const std::vector<std::string_view> names = split_at(kStatsHeader, ",");
  for (std::size_t i = 0; i < names.size(); ++i) {
    json[std::string(names[i])] = fields[i].empty() ? Json() : Json::parse(fields[i]);
  }
  json["frozen"] = row.figures.frozen();
  json["stopped"] = to_string(row.stopped);
  json["fate"] = to_string(row.fate);
  return json;
}

/// Only the leader has files, a plot and anything to say.
class SweepCommand {
 public:
  explicit SweepCommand(const Options& options) : options_(options), sweep_(sweep_of(options)) {}

  int run() {
    team_.lead([&] { check_outputs(); });
    const SignalGuard guard(SignalGuard::Repeat::ends_process);
    team_.lead([&] { open_table(); });
    const std::uint64_t first = team_.share(taken_);
    bar_.emplace(team_.leads() && !options_.quiet && !(table_on_output_ && is_terminal(Channel::out)), first,
                 sweep_.games(), ProgressBar::Unit::games);
    Attempts attempts(team_, [&] { bar_->erase(); });
    const bool played = attempts.attempt(table_name_, [&] { team_.size() == 1 ? play_alone(first) : share(first); });
    bar_->erase();
    const int signal = static_cast<int>(UINT8_MAX - team_.least(UINT8_MAX - static_cast<unsigned>(pending_signal())));
    if (played) attempts.attempt(table_name_, [&] { team_.lead([&] { table_ ? table_->commit() : void(); }); });
    attempts.attempt(plot_name_, [&] { team_.lead([&] { write_plot(); }); });
    if (played) attempts.attempt("", [&] { team_.lead([&] { sum_up(first); }); });
    return attempts.status() != 0 || signal == 0 ? attempts.status() : signal_status(signal);
  }

 private:
  void check_outputs() {
    if (!options_.figure.empty() && options_.plot.empty()) throw InputError(tr("--figure needs --plot"));
    std::vector<PlannedOutput> outputs;
    if (const std::string typed = sweep_table_name(options_); !typed.empty()) {
      outputs.push_back({"--out", OutputName(typed, sweep_.seed(0), ""), true});
      table_name_ = outputs.back().name.shown();
    }
    if (!options_.plot.empty()) {
      outputs.push_back({"--plot", OutputName(options_.plot, sweep_.seed(0), "")});
      plot_name_ = outputs.back().name.shown();
      if (!is_word_among(format_extension(plot_name_), ".svg .png")) {
        throw InputError(tr("{}: a sweep's plot is .svg or .png", printable(plot_name_)));
      }
      plot_.emplace(sweep_, options_.figure.empty() ? "alive" : options_.figure);
    }
    const Scenario first = sweep_.scenario(0);
    table_on_output_ = check_destinations(outputs, {options_.setup.file, first.start.pattern_name}, options_.json);
    for (const std::string& warning : sweep_.warnings()) warn(warning);
    if (sweep_.seed_drawn()) tell(tr("the seed is {}", sweep_.seed(0)));
  }

  void open_table() {
    if (table_name_.empty()) return;
    const auto count_row = [&](const SweepRow& row) { count(row); };
    const auto kept = is_standard_output(table_name_)
                          ? KeptRows{}
                          : keep_sweep_rows(table_name_, sweep_, count_row, [] { return pending_signal() != 0; });
    if (!kept) return plot_.reset();
    if (kept->games > 0 && !options_.quiet) {
      tell(tr("{} already has {} of the {} games", printable(table_name_), grouped(kept->games),
              grouped(sweep_.games())));
    }
    table_ = OutputFile::growing(table_name_, kept->bytes);
    if (kept->bytes == 0) table_->write(sweep_header(sweep_.variations()) + '\n');
    table_->flush();
  }

  void count(const SweepRow& row) {
    ++taken_;
    ++fates_[static_cast<std::size_t>(row.fate)];
    if (plot_) plot_->add(row);
    if (options_.json) rows_.push_back(sweep_row_json(sweep_, row));
  }

  /// Every row goes through its line, so that a sweep that was shared or stopped draws the same plot.
  void take(std::string_view line) {
    if (table_) table_->write(std::string(line) + '\n');
    count(read_sweep_line(sweep_, taken_, line).value());
  }

  bool is_stopped() {
    bar_->update(taken_);
    return pending_signal() != 0;
  }

  void play_alone(std::uint64_t first) {
    sweep_.play(
        first, sweep_.games(), [&](const SweepRow& row) { take(sweep_line(sweep_, row)); },
        [&] {
          if (table_) table_->flush();
          return is_stopped();
        });
  }

  void share(std::uint64_t first) {
    const double updates = static_cast<double>(sweep_.shape(0).cells()) * static_cast<double>(sweep_.options().turns);
    const auto each = static_cast<std::uint64_t>(std::clamp(kSweepBatchUpdates / (updates + 1), 1.0, 1000.0));
    const auto at_once = static_cast<std::uint64_t>(sweep_.games_at_once());
    const std::uint64_t fair = (sweep_.games() - first) / static_cast<unsigned>(team_.size()) / kFewestSweepRounds;
    const auto work = [&](std::uint64_t from, std::uint64_t end) {
      std::string lines;
      const auto add = [&](const SweepRow& row) { lines += sweep_line(sweep_, row) + '\n'; };
      return sweep_.play(from, end, add, [&] { return is_stopped(); }) == end ? std::optional(lines) : std::nullopt;
    };
    const auto take_lines = [&](std::uint64_t, std::uint64_t, const std::string& lines) {
      for (const std::string_view line : split_at(lines, "\n")) {
        if (!line.empty()) take(line);
      }
      if (table_) table_->flush();
    };
    const std::uint64_t batch = std::clamp<std::uint64_t>(fair / at_once, 1, each) * at_once;
    share_jobs(team_, {first, sweep_.games(), batch}, work, take_lines, [&] { return !is_stopped(); });
  }

  /// An unfinished sweep replaces no earlier plot.
  void write_plot() const {
    if (!plot_ || taken_ < sweep_.games()) return;
    Chart chart = plot_->chart(options_.picture.theme);
    if (!options_.picture.caption) chart.title.clear();
    save(chart, plot_name_);
  }

  void sum_up(std::uint64_t first) const {
    const bool done = taken_ == sweep_.games();
    if (options_.json) {
      return print(json_line({{"version", version()},
                              {"seed", sweep_.seed(0)},
                              {"games", sweep_.games()},
                              {"skipped", sweep_.skipped()},
                              {"stopped", done ? "games" : "signal"},
                              {"rows", rows_}}));
    }
    if (options_.quiet) return;
    std::string text = tr_n("Played {} game in {}.", "Played {} games in {}.", taken_ - first, grouped(taken_ - first),
                            duration_text(clock_.seconds()));
    text += '\n' + tr("Dies: {}   Settles: {}   Grows: {}   Churns: {}", grouped(fates_[0]), grouped(fates_[1]),
                      grouped(fates_[2]), grouped(fates_[3]));
    if (!done) text += '\n' + tr("Stopped after {} of {} games.", grouped(taken_), grouped(sweep_.games()));
    if (!done && !table_on_output_) text += ' ' + tr("The same command goes on from there.");
    done && !table_on_output_ ? print(text + '\n') : print_to_error(text + '\n');
  }

  const Options& options_;
  const Team& team_ = options_.team;
  Stopwatch clock_;
  Sweep sweep_;
  std::string table_name_;
  std::string plot_name_;
  bool table_on_output_ = false;
  std::optional<OutputFile> table_;
  std::optional<SweepPlot> plot_;
  std::optional<ProgressBar> bar_;
  std::uint64_t taken_ = 0;
  std::array<std::uint64_t, 4> fates_{};
  Json rows_ = Json::array();
};

}  // namespace

int sweep_command(const Options& options) {
  if (options.vary.empty() && !options.seeds) {
    throw InputError(tr("sweep needs --vary or --seeds, as in: vida sweep --size 32x32 --vary density=0.1:0.5:0.1"));
  }
  return SweepCommand(options).run();
}

}  // namespace vida
