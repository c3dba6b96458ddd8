#include "app/play/cell_entry.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "app/console.h"
#include "app/play/answers.h"
#include "app/play/board_window.h"
#include "app/play/page.h"
#include "app/play/pattern_trial.h"
#include "app/play/setup_questions.h"
#include "app/play/start_draft.h"
#include "app/watch/pattern_choice.h"
#include "formats/patterns/builtin_patterns.h"
#include "formats/patterns/pattern_file.h"
#include "model/geometry.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "vida/error.h"
#include "vida/setup.h"

namespace vida {
namespace {

constexpr std::string_view kUsualRandomCells = "25%";
constexpr std::int64_t kRoomAroundPattern = 6;

/// A position, then three genes if wanted.
LiveCell live_cell_answer(std::span<const std::int64_t> numbers, const Scenario& scenario) {
  const bool with_genes = numbers.size() > 3;
  if (with_genes && numbers.size() != 6 && (numbers.size() != 5 || !scenario.shape.flat())) {
    throw InputError(tr("after the position come three genes or none"));
  }
  LiveCell cell{position_answer(numbers.first(numbers.size() - (with_genes ? 3 : 0)), scenario), {}};
  if (!with_genes) return cell;
  if (!scenario.has_genes()) throw InputError(tr("cells have no genes in this game: give only the position"));
  Genes genes{};
  for (std::size_t i = 0; i < genes.size(); ++i) {
    const std::int64_t gene = numbers.last(3)[i];
    if (gene < 0 || gene > 255) throw InputError(tr("gene {} is {}, but genes go from 0 to 255", i + 1, gene));
    genes[i] = static_cast<std::uint8_t>(gene);
  }
  cell.genes = genes;
  return cell;
}

/// 25% or 0.25, as against a number of cells.
bool is_share(std::string_view amount) {
  return amount.ends_with('%') || (!to_integer(amount) && to_chance(amount).value_or(1) < 1);
}

/// The amount in "random 50", "50 al azar" and the like.
std::optional<std::string> random_amount(std::string_view answer) {
  const std::string words = without_words(answer, {Word::filler});
  const std::string amount = without_words(words, {Word::random});
  if (amount == words) return std::nullopt;
  if (amount.empty()) return std::string(kUsualRandomCells);
  return leading_word(words).word == Word::random || to_decimal(amount) ? std::optional(amount) : std::nullopt;
}

struct PatternEntry {
  Source source;
  std::vector<std::int64_t> numbers;
};

/// A file or a built-in name, then numbers. Names can hold numbers too, so the longest that exists is taken.
std::optional<PatternEntry> pattern_entry(std::string_view answer) {
  for (std::size_t end = answer.size(); end != std::string_view::npos && end > 0;
       end = answer.find_last_of(" (", end - 1)) {
    const auto numbers = cell_numbers(answer.substr(end));
    if (!numbers) continue;
    const std::string name = path_answer(answer.substr(0, end));
    std::error_code ignored;
    if (std::filesystem::exists(name, ignored)) return PatternEntry{Source::open(name), *numbers};
    if (const auto source = builtin_pattern(name)) return PatternEntry{*source, *numbers};
  }
  return std::nullopt;
}

class CellEntry {
 public:
  CellEntry(Dialogue& dialogue, const Scenario& scenario, const GameOptions& options, bool answers_at_stake)
      : dialogue_(dialogue), draft_(scenario, options), answers_at_stake_(answers_at_stake) {}

  Scenario run() {
    say_heading(tr("The live cells. Type one entry a line, and an empty line to start."));
    explain();
    while (true) {
      const std::string answer = !draft_.has_cell_entries()
                                     ? dialogue_.read(tr("Cells"), tr("random {}", kUsualRandomCells))
                                     : dialogue_.read(tr("More cells"), tr("done"));
      try {
        if (!take(answer)) return scenario_;
      } catch (const Error& error) {
        say_problem(error.what());
      }
    }
  }

 private:
  void explain() const {
    const bool flat = scenario_.shape.flat();
    const std::string at = flat ? "1 2" : "1 2 3";
    std::vector<TableRow> rows{{at, flat ? tr("A cell: row and column, from (1, 1) to {}", last_position())
                                         : tr("A cell: row, column and plane, from (1, 1, 1) to {}", last_position())}};
    if (scenario_.has_genes()) rows.push_back({at + " 255 0 0", tr("The same, with its three genes")});
    rows.insert(rows.end(), {{tr("random {}", 50), tr("That many random cells; or a share of the board, such as 25%")},
                             {flat ? tr("glider") : tr("glider-4555"),
                              tr("A pattern or a file; a position after it places its corner")},
                             {tr("inert {}", at), tr("An inert cell, which never changes and never counts")},
                             {tr("remove {}", at), tr("Take the cell at that position away")},
                             {tr("fill, none"), tr("Every cell alive; or start with none")},
                             {tr("undo, view"), tr("Take the last entry back; or look at the board")},
                             {tr("no edges"), tr("Change the board; also \"walls\", \"wrap\" or \"size 20x30\"")}});
    say_table(rows);
  }

  std::string last_position() const {
    const Shape shape = scenario_.shape;
    return position_text({shape.rows - 1, shape.columns - 1, shape.planes - 1}, shape);
  }

  /// Returns false when the entries are complete.
  bool take(std::string_view answer) {
    if (answer.empty()) {
      if (!draft_.has_cell_entries()) add_random(kUsualRandomCells);
      return false;
    }
    // Here "terminar" is to finish the list. Quitting would throw it away.
    if (simplified(answer) == "terminar") return false;
    switch (const Word word = word_of(answer)) {
      case Word::go:
      case Word::end:
      case Word::no: return false;
      case Word::none:
        if (draft_.live_cells() > 0) throw InputError(tr("there are live cells: type \"undo\""));
        return false;
      case Word::quit:
      case Word::restart:
      case Word::menu: dialogue_.leave(word, answers_at_stake_ || draft_.has_entries()); return true;
      case Word::help:
        explain();
        say(tr("Built-in patterns: {}.", builtin_patterns_text()));
        return true;
      case Word::back:
        if (!draft_.has_entries()) throw GoBack{};
        [[fallthrough]];
      case Word::undo:
        draft_.undo();
        say_count();
        return true;
      default: add(answer); return true;
    }
  }

  void add(std::string_view answer) {
    const WordAndRest entry = leading_word(answer);
    if (entry.word == Word::view) return view(entry.rest);
    if (const std::optional<Edges> edges = edges_answer(answer)) {
      draft_.set_edges(*edges);
      return say(edges_chosen(*edges));
    }
    if (const auto shape = entry.word == Word::size ? to_shape(entry.rest) : std::nullopt) {
      draft_.resize(*shape);
      return say(tr("Board: {}", shape_text(*shape)));
    }
    change(entry, answer);
    say_count();
  }

  void view(std::string_view part) {
    BoardWindow window(draft_.game());
    try {
      if (!part.empty()) window.choose(part, draft_.game(), dialogue_);
    } catch (const GoBack&) {
      return;
    }
    window.show(draft_.game());
    interrupted();  // A Ctrl-C that cut the board short has done its job.
  }

  void change(const WordAndRest& entry, std::string_view answer) {
    if (const std::optional<std::string> amount = random_amount(answer)) return add_random(*amount);
    if (entry.word == Word::remove) return draft_.remove(position_answer(entry.rest, scenario_));
    if (entry.word == Word::inert) return draft_.add_inert(position_answer(entry.rest, scenario_));
    if ((entry.word == Word::fill || entry.word == Word::all) && entry.rest.empty()) return draft_.fill();
    if (const auto numbers = cell_numbers(entry.word == Word::cell ? entry.rest : answer)) {
      if (numbers->size() == 1) {
        throw InputError(
            tr("one number is no position; for that many random cells, type \"random {}\"", (*numbers)[0]));
      }
      return draft_.add_cell(live_cell_answer(*numbers, scenario_));
    }
    if (is_share(answer)) return add_random(answer);
    if (const auto pattern = pattern_entry(answer)) return add_pattern(read_pattern(pattern->source), pattern->numbers);
    throw InputError(tr("\"{}\" is not a position, a pattern or a file; ? lists what you can type", excerpt(answer)));
  }

  void add_random(std::string_view amount) {
    const std::uint64_t free = draft_.free_cells();
    if (free == 0) throw InputError(tr("the board is full"));
    if (!is_share(amount)) {
      return draft_.add_random(static_cast<std::uint64_t>(whole_answer(amount, 0, static_cast<std::int64_t>(free))));
    }
    const std::optional<double> share = to_chance(amount);
    if (!share) throw InputError(tr("\"{}\" is not a share of the board: type 0% to 100%", excerpt(amount)));
    const double cells = *share * static_cast<double>(scenario_.shape.cells());
    draft_.add_random(static_cast<std::uint64_t>(std::llround(cells)));
  }

  /// It becomes listed cells, so that the saved set-up needs no other file.
  void add_pattern(const PatternFile& file, std::span<const std::int64_t> numbers) {
    const Shape board = scenario_.shape;
    const Shape extent = file.pattern->extent();
    const LiveCell first = numbers.empty() ? LiveCell{file.corner_on(board), {}} : live_cell_answer(numbers, scenario_);
    if (!scenario_.space().contains(Box{first.at, extent})) {
      const bool board_can_grow = extent.flat() || !board.flat();
      throw InputError(
          tr("{} is {} and does not fit there on a board of {}", file.name, shape_text(extent), shape_text(board)) +
          (board_can_grow ? ". " + roomier_board_offer(extent, kRoomAroundPattern, board) : ""));
    }
    if (file.live_cells > kMostListedCells || file.oldest_age > 0) {
      throw InputError(tr("{} has fading cells or more than {} live ones: open it from the menu", file.name,
                          grouped(kMostListedCells)));
    }
    std::vector<LiveCell> cells;
    file.pattern->for_each_run([&](const Pattern::Run& run) {
      const auto genes = run.genes && scenario_.has_genes() ? run.genes : first.genes;
      for (std::int64_t i = 0; i < run.length; ++i) {
        cells.push_back({first.at + run.at + Position{0, i, 0}, genes});
      }
    });
    const Cells laid(*file.pattern, first.at);
    const Box around = Box::between(laid.box().corner - Position{1, 1, 1}, laid.box().last() + Position{1, 1, 1});
    const bool overlaps = overlap(laid, laid.box().corner, Cells(draft_.game(), around.overlap(scenario_.space())));
    draft_.add_cells(cells);
    if (overlaps) say_emphasised(tr("{} overlaps cells that were there already; \"undo\" takes it back.", file.name));
    for (const std::string& warning : file.warnings) warn(warning);
    const std::string other_rule = other_rule_note(file, scenario_);
    const std::string note = other_rule.empty() ? cramped_pattern_note(file.name, laid, scenario_) : other_rule;
    if (!note.empty()) say_emphasised(note);
  }

  void say_count() const {
    const std::string alive = grouped(draft_.live_cells());
    const std::uint64_t inert = draft_.inert_cells();
    say(inert == 0 ? tr("Live cells: {}", alive) : tr("Live cells: {}. Inert: {}", alive, grouped(inert)));
  }

  Dialogue& dialogue_;
  StartDraft draft_;
  bool answers_at_stake_;
  const Scenario& scenario_ = draft_.scenario();
};

}  // namespace

Scenario ask_starting_cells(Dialogue& dialogue, const Scenario& scenario, const GameOptions& options,
                            bool answers_at_stake) {
  return CellEntry(dialogue, scenario, options, answers_at_stake).run();
}

std::string builtin_patterns_text() {
  std::string text;
  for (const std::string& name : translated_pattern_names()) text += (text.empty() ? "" : ", ") + name;
  return text;
}

}  // namespace vida
