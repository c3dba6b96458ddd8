#include "app/watch/tasks.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <utility>

#include "app/watch/pattern_choice.h"
#include "model/chance.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/system_reason.h"
#include "text/translate.h"
#include "vida/cells.h"
#include "vida/error.h"

namespace vida {
namespace {

/// The most live cells that are held as a list, to be laid on a board.
constexpr std::uint64_t kMostLaidCells = 10'000'000;

/// Creates the file empty, so that not even another vida can take its name.
std::string claim_unused_path(const std::string& folder, std::uint64_t turn, const std::string& extension) {
  std::error_code failure;
  std::filesystem::create_directories(folder, failure);
  for (int copy = 1; !failure; ++copy) {
    const std::string name = fmt::format("turn-{}{}{}", turn, copy > 1 ? fmt::format("-{}", copy) : "", extension);
    std::string path = std::filesystem::path(folder) / name;
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file >= 0) {
      close(file);
      return path;
    }
    if (errno != EEXIST) failure.assign(errno, std::generic_category());
  }
  throw Error(tr("cannot write in {}: {}", printable(folder), system_reason(failure.value())));
}

Notice draw_stroke_cell(History& history, Stroke& stroke, Position at) {
  const Scenario& scenario = history.game().scenario();
  const State state = history.game().cell(at).state;
  if (state == State::inert) return {tr("Inert cells never change")};
  if (!stroke.draws) stroke.draws = state != State::alive;
  if (!*stroke.draws) {
    history.draw(at, {});
  } else if (state != State::alive || stroke.genes) {
    const Genes genes = scenario.has_genes() ? stroke.genes.value_or(founder_genes(scenario.seed, at)) : Genes{};
    history.draw(at, {State::alive, genes, 0});
  }
  return {};
}

Notice rewind_or_warn(History& history, std::uint64_t turn, KeyRun& run) {
  run.warned = !run.warned && history.unsaved_from(turn + 1);
  if (run.warned)
    return {tr("Your drawing would be lost: s saves the game, {} again goes back", run.key), Notice::Kind::warning};
  history.go_back_to(turn);
  return {};
}

Notice lay_pattern(History& history, const PatternFile& file, Position middle, std::optional<Genes> genes) {
  const Scenario& scenario = history.game().scenario();
  if (file.live_cells > kMostLaidCells)
    throw InputError(tr("{} is too large to lay here: open it with vida watch", file.name));
  const auto cells = std::make_shared<const Cells>(*file.pattern, Position{});
  const Shape extent = cells->extent();
  const Box space = scenario.space();
  if (!Box{{}, space.shape}.contains(Box{{}, extent})) {
    throw InputError(tr("{} is {} and does not fit on this board", file.name, shape_text(extent)));
  }
  const Position last = space.last();
  const Position corner{
      std::clamp(middle.row - extent.rows / 2, space.corner.row, last.row - extent.rows + 1),
      std::clamp(middle.column - extent.columns / 2, space.corner.column, last.column - extent.columns + 1),
      std::clamp(middle.plane - extent.planes / 2, space.corner.plane, last.plane - extent.planes + 1)};
  if (file.oldest_age > scenario.rule.states - 2) throw InputError(other_rule_note(file, scenario));
  history.begin_stroke();
  history.draw([cells, corner, genes](Game& game) { game.write(*cells, corner, genes); });
  history.begin_stroke();
  return {other_rule_note(file, scenario)};
}

/// Fading cells are left out, since the new rule may have no such states.
Scenario scenario_from_board(const Game& game, const Rule& rule) {
  if (game.figures().alive > kMostLaidCells) {
    throw InputError(tr("the rule cannot change here with more than {} live cells", grouped(kMostLaidCells)));
  }
  std::vector<Pattern::Run> runs;
  game.for_each_run(game.scenario().space(), [&](const Pattern::Run& run) {
    if (run.age == 0) runs.push_back(run);
  });
  Scenario scenario = game.scenario();
  scenario.rule = rule;
  scenario.start = {};
  scenario.start.inert = game.scenario().start.inert;
  if (runs.empty()) return scenario;
  const auto cells = std::make_shared<const Cells>(std::move(runs));
  scenario.start.at = cells->box().corner;
  scenario.start.pattern = cells;
  return scenario;
}

}  // namespace

Task step_task() {
  return {Task::Kind::step, [](History& history) {
            history.advance(1);
            return Notice{};
          }};
}

Task step_back_task(std::shared_ptr<KeyRun> run) {
  return {Task::Kind::rewind, [run = std::move(run)](History& history) {
            if (history.turn() == history.first_turn()) return Notice{tr("There is no earlier turn")};
            return rewind_or_warn(history, history.turn() - 1, *run);
          }};
}

Task restart_task(std::shared_ptr<KeyRun> run) {
  return {Task::Kind::rewind,
          [run = std::move(run)](History& history) { return rewind_or_warn(history, history.first_turn(), *run); }};
}

Task reopen_task(std::shared_ptr<KeyRun> run, History::Opening opening, std::uint64_t seed) {
  return {Task::Kind::rewind, [run = std::move(run), opening = std::move(opening), seed](History& history) {
            if (Notice warning = rewind_or_warn(history, history.first_turn(), *run); !warning.text.empty())
              return warning;
            history.reopen(opening);
            return Notice{tr("A new game, with seed {}", seed)};
          }};
}

Task undo_task() {
  return {Task::Kind::rewind, [](History& history) {
            return history.undo_stroke() ? Notice{} : Notice{tr("No drawing is left to undo on this turn")};
          }};
}

Task clear_task() {
  return {Task::Kind::edit, [](History& history) {
            history.begin_stroke();
            history.draw([](Game& game) { game.clear(game.scenario().space()); });
            history.begin_stroke();
            return Notice{tr("The board is clear; u brings the cells back")};
          }};
}

Task pattern_task(std::string name, Position middle, std::optional<Genes> genes) {
  return {Task::Kind::edit,
          [name = std::move(name), middle, genes](History& history) {
            return lay_pattern(history, named_pattern(name), middle, genes);
          },
          true};
}

Task rule_task(Rule rule, GameOptions options) {
  return {Task::Kind::edit, [rule, options](History& history) {
            const Scenario scenario = scenario_from_board(history.game(), rule);
            History changed([scenario, options] { return Game(scenario, options); });
            // What was drawn is now part of the start, but still in no file.
            if (history.unsaved_from(0)) changed.draw([](Game& /*game*/) {});
            history = std::move(changed);
            return Notice{tr("These cells start a new game, under the rule {}", to_string(rule, scenario.shape))};
          }};
}

Task stroke_task(std::shared_ptr<Stroke> stroke, std::vector<Position> cells) {
  return {Task::Kind::edit,
          [stroke = std::move(stroke), cells = std::move(cells)](History& history) {
            if (!std::exchange(stroke->begun, true)) history.begin_stroke();
            Notice notice;
            for (const Position at : cells) notice = draw_stroke_cell(history, *stroke, at);
            return notice;
          },
          true};
}

Task save_task(std::string folder, std::string extension, BoardFileOptions options) {
  const bool whole_game = extension == ".vida";
  return {Task::Kind::save,
          [folder = std::move(folder), extension = std::move(extension), options, whole_game](History& history) {
            std::string path;
            try {
              path = claim_unused_path(folder, history.turn(), extension);
              write_board_file(path, history.game(), options);
              if (whole_game) history.note_saved();
              return Notice{tr("Saved {}", printable(path)), Notice::Kind::saved};
            } catch (const std::exception& error) {
              if (!path.empty()) unlink(path.c_str());
              return Notice{tr("Not saved: {}", error.what()), Notice::Kind::not_saved};
            }
          },
          whole_game ? std::optional(false) : std::nullopt};
}

}  // namespace vida
