#include "app/run/plan.h"

#include <algorithm>
#include <bit>

#include "app/picture_flags.h"
#include "formats/io/output_file.h"
#include "formats/saved/saved_game.h"
#include "formats/studies/genotypes_file.h"
#include "model/sites.h"
#include "render/composition.h"
#include "text/numbers.h"
#include "text/suggest.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/error.h"
#include "vida/identify.h"

namespace vida {
namespace {

constexpr std::uint64_t kDefaultRunTurns = 100;
constexpr std::uint64_t kLastOpenTurn = std::uint64_t{1} << 62;
constexpr std::uint64_t kMostRowsUnremarked = 10'000'000;
constexpr std::uint64_t kSuggestedRows = 1024;

DueTurns plan_turns(const Options& options, const Setup& setup) {
  const std::uint64_t first = setup.turn;
  const std::uint64_t left = std::max(options.to_turn.value_or(INT64_MAX), first) - first;
  std::uint64_t last = first + std::min(options.turns.value_or(options.to_turn ? left : kDefaultRunTurns), left);
  if (setup.scenario.edges == Edges::none && last > kLastOpenTurn) {
    // With --until, a huge number only means "for as long as it takes".
    if (options.until == Until::turns)
      throw InputError(tr("a game without edges cannot go past turn 2^62: give fewer --turns"));
    last = std::max(first, kLastOpenTurn);
  }
  return {first, last, options.every};
}

BoardFormat output_format(const std::string& name, std::optional<BoardFormat> flag) {
  if (const std::optional<BoardFormat> named = find_board_format(name)) return *named;
  if (flag) return *flag;
  const bool is_stream = name == "-" || name.starts_with("/dev/") || name.starts_with("/proc/self/fd/");
  if (!format_extension(name).empty()) return board_format(name);
  if (is_stream) return BoardFormat::csv;
  throw InputError(
      tr("{}: the name has no extension to pick the format: add one, such as .csv, or give --format", name));
}

BoardOutput plan_board_output(const std::string& typed, const Options& options, std::uint64_t seed, DueTurns turns) {
  if (format_extension(typed) == ".svg") throw InputError(tr("{}: a plot is written by --plot, not by --out", typed));
  const OutputName name(typed, seed);
  const std::string shown = name.shown();
  if (name.is_series() && shown.find('/', shown.find("{turn}")) != std::string::npos) {
    throw InputError(tr("{}: {{turn}} can be part of the file's name, but not of its folder's", typed));
  }
  const BoardFormat format = output_format(shown, options.format);
  if (!name.is_series() && (format != BoardFormat::gif || options.picture.orbit > 0)) {
    return {name, format, BoardOutput::Kind::final_board, {turns.last, turns.last, 1}};
  }
  if (options.picture.from_turn > turns.last) {
    throw InputError(tr("--from-turn is {}, but the run ends at turn {}: give it more --turns",
                        grouped(options.picture.from_turn), grouped(turns.last)));
  }
  turns.first = std::max(turns.first, options.picture.from_turn);
  return {name, format, name.is_series() ? BoardOutput::Kind::series : BoardOutput::Kind::animation, turns};
}

/// Any extension will do if none is listed.
std::optional<OutputName> plan_single_file(std::string_view flag, const std::string& typed, std::uint64_t seed,
                                           const std::vector<std::string_view>& extensions = {}) {
  if (typed.empty()) return std::nullopt;
  const OutputName name(typed, seed);
  if (name.is_series()) throw InputError(tr("{} writes a single file, so its name cannot hold {{turn}}", flag));
  if (extensions.empty() || std::count(extensions.begin(), extensions.end(), format_extension(typed)) != 0) return name;
  throw InputError(tr("{} writes a {} file, so its name cannot be \"{}\"", flag, one_of(extensions), name.shown()));
}

/// The figures may have any name but that of another kind of file: `vida run --stats game.toml` is a slip.
std::optional<OutputName> plan_stats(const std::string& typed, std::uint64_t seed) {
  const bool other_kind =
      find_board_format(typed) || is_word_among(format_extension(typed), ".toml .svg .lif .life .json .xlsx");
  return other_kind ? plan_single_file("--stats", typed, seed, {".csv"}) : plan_single_file("--stats", typed, seed);
}

template <class Test>
bool any_board(const RunPlan& plan, const Test& test) {
  return std::any_of(plan.boards.begin(), plan.boards.end(), test);
}

bool has_pictures(const RunPlan& plan) {
  return any_board(plan, [](const BoardOutput& output) { return is_picture(output.format); });
}

bool has_frames(const RunPlan& plan) {
  return any_board(plan, [](const BoardOutput& output) { return output.kind != BoardOutput::Kind::final_board; });
}

/// Whether the flags set up a cube that the view leaves out.
bool cube_is_unseen(const PictureOptions& picture, const Scenario& scenario) {
  const Camera usual;
  const bool moved = picture.camera.azimuth != usual.azimuth || picture.camera.elevation != usual.elevation;
  const View view = chosen_view(scenario, picture, picture.region.value_or(Box{{}, scenario.shape}));
  return (view == View::planes || view == View::plane) && (moved || picture.cut != Cut::none || picture.spin != 0);
}

void warn_of_idle_flags(const Options& options, const Scenario& scenario, RunPlan& plan) {
  const auto warn_if = [&plan](bool idle, std::string_view message) {
    if (idle) plan.warnings.push_back(tr(message));
  };
  const PictureOptions& picture = options.picture;
  const bool has_gif = any_board(plan, [](const BoardOutput& output) { return output.format == BoardFormat::gif; });
  warn_if(options.format && std::all_of(options.out.begin(), options.out.end(), find_board_format),
          translatable("--format does nothing without an --out that has no extension, such as --out -"));
  warn_if(options.view_given && !has_pictures(plan),
          translatable("--view does nothing without a picture, such as --out board.png"));
  warn_if((picture.mark != Mark::none || picture.follow) && !has_pictures(plan),
          translatable("--mark and --follow do nothing without a picture, such as --out board.png"));
  warn_if(cube_is_unseen(picture, scenario),
          translatable("--angle, --cut and --spin do nothing without --view cube or --view both"));
  warn_if(picture.orbit > 0 && !has_gif, translatable("--orbit does nothing without a GIF, such as --out object.gif"));
  warn_if(picture.from_turn > 0 && !has_frames(plan),
          translatable("--from-turn does nothing without a .gif or a name such as --out turn-{{turn}}.png"));
  warn_if(options.every > 1 && !has_frames(plan) && !plan.stats && plan.genotypes.empty(),
          translatable("--every does nothing without --stats, a .gif or a name such as --out turn-{{turn}}.png"));
}

/// It is no error, as a run that is meant to be interrupted looks the same.
void warn_of_endless_outputs(const Options& options, RunPlan& plan) {
  if (!plan.may_take_long_steps || options.until != Until::turns) return;
  std::uint64_t length = plan.stats && plan.stats->shown() != "-" ? plan.turns.last - plan.turns.first : 0;
  for (const BoardOutput& output : plan.boards) length = std::max(length, output.turns.last - output.turns.first);
  if (length / options.every <= kMostRowsUnremarked) return;
  plan.warnings.push_back(
      tr("writing {} rows, frames or files will take very long: --every 2^{} writes about a thousand",
         grouped(length / options.every), std::bit_width(length / kSuggestedRows) - 1));
}

}  // namespace

RunPlan plan_run(const Options& options, const Setup& setup) {
  const Scenario& scenario = setup.scenario;
  if (options.until == Until::cycle) {
    if (const std::optional<std::string> reason = why_no_cycles(scenario)) throw InputError(*reason);
  }

  RunPlan plan;
  plan.turns = plan_turns(options, setup);
  plan.may_take_long_steps = scenario.edges == Edges::none && scenario.rule.states == 2 && !scenario.has_genes() &&
                             !any_can_appear(scenario.sites) && options.stepper != Stepping::dense;
  if (options.to_turn && *options.to_turn < setup.turn) {
    plan.warnings.push_back(
        tr("the saved game is at turn {}, past --to-turn, so no turn is played", grouped(setup.turn)));
  }

  for (const std::string& typed : options.out) {
    const BoardOutput& output = plan.boards.emplace_back(plan_board_output(typed, options, scenario.seed, plan.turns));
    if (is_picture(output.format) || is_mesh(output.format)) check_picture_flags(scenario, options.picture);
    if (const auto warning = check_board_file(output.name.shown(), scenario, options.picture, output.format)) {
      plan.warnings.push_back(*warning);
    }
  }
  for (const std::string& typed : options.genotypes) {
    if (const std::optional<OutputName> name = plan_single_file("--genotypes", typed, scenario.seed)) {
      check_genotypes_file(plan.genotypes.emplace_back(*name).shown(), scenario);
    }
  }
  plan.stats = plan_stats(options.stats, scenario.seed);
  plan.plot = plan_single_file("--plot", options.plot, scenario.seed, {".svg", ".png"});
  plan.checkpoint = plan_single_file("--checkpoint", options.checkpoint, scenario.seed, {".vida"});
  check_saved_game_name(options.checkpoint);

  warn_of_idle_flags(options, scenario, plan);
  warn_of_endless_outputs(options, plan);
  return plan;
}

bool shows_copies(const RunPlan& plan, const Options& options, const Scenario& scenario) {
  return has_pictures(plan) && options.picture.view != View::cube && can_appear(scenario.sites, Site::portal);
}

}  // namespace vida
