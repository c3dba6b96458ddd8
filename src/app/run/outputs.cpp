#include "app/run/outputs.h"

#include <algorithm>
#include <utility>

#include "cluster/shared_game.h"
#include "vida/error.h"

namespace vida {

const std::optional<GeneFigures>& RunState::genes() {
  if (genes_turn_ != turn()) genes_ = game.gene_figures();
  genes_turn_ = turn();
  return genes_;
}

void RunState::keep_board() {
  kept_.reset();  // First, so that there are never three boards.
  kept_ = game.clone();
}

RunOutputs::RunOutputs(const RunPlan& plan, const Options& options, const Game& game,
                       std::function<void()> before_message)
    : run_(plan, options, game), attempts_(options.team, std::move(before_message)) {
  if (plan.stats) open(stats_output, plan.stats->shown());
  for (const OutputName& name : plan.genotypes) open(genotypes_output, name.shown());
  if (plan.plot) outputs_.push_back(plot_output(run_, plan.plot->shown()));
  for (const BoardOutput& board : plan.boards) outputs_.push_back(board_output(run_, board));
  std::stable_sort(outputs_.begin(), outputs_.end(),
                   [](const auto& a, const auto& b) { return a->kind() < b->kind(); });
}

void RunOutputs::open(std::unique_ptr<RunOutput> (*make)(RunState&, const std::string&), const std::string& path) {
  try {
    outputs_.push_back(make(run_, path));
  } catch (const InputError&) {
    throw;
  } catch (const Error&) {
    attempts_.attempt(path, [] { throw; });
    lost_an_output_ = true;
  }
}

std::uint64_t RunOutputs::next_due() const {
  std::uint64_t next = run_.plan.turns.last;
  for (const auto& output : outputs_) {
    const std::uint64_t due = output->next_due();
    next = std::min(next, output->marks_changes() ? std::max(due - 1, run_.turn() + 1) : due);
  }
  return next;
}

bool RunOutputs::wants_board_kept() const {
  if (run_.turn() == run_.plan.turns.last) return false;
  // A cycle may end the run on any turn. A frozen board has no changes to mark.
  return std::any_of(outputs_.begin(), outputs_.end(), [this](const auto& output) {
    return output->marks_changes() && (output->next_due() == run_.turn() + 1 || run_.options.until == Until::cycle);
  });
}

void RunOutputs::after_turn() {
  for_each_output([](RunOutput& output) { output.after_turn(); });
  holds_rows_ = run_.plan.stats || !run_.plan.genotypes.empty();
}

void RunOutputs::before_turns() {
  if (!wants_board_kept()) return;
  attempts_.attempt("--mark", [this] { run_.team.together([this] { run_.keep_board(); }); });
}

void RunOutputs::flush() {
  for_each_output([](RunOutput& output) { output.flush(false); });
  holds_rows_ = false;
}

void RunOutputs::save_checkpoint() {
  if (!run_.plan.checkpoint || checkpoint_turn_ == run_.turn()) return;
  // The figures reach the disk first, so that they never stop short of the saved game.
  for_each_output([](RunOutput& output) { output.flush(true); });
  save_checkpoint_alone();
}

void RunOutputs::save_checkpoint_alone() {
  if (!run_.plan.checkpoint || std::exchange(checkpoint_turn_, run_.turn()) == run_.turn()) return;
  const std::string path = run_.plan.checkpoint->shown();
  checkpoint_saved_ = attempts_.attempt(path, [&] { save_game(run_.game, path, run_.options.threads, run_.team); });
}

void RunOutputs::finish(bool complete) {
  save_checkpoint();
  for_each_output([complete](RunOutput& output) { output.finish(complete); });
}

void RunOutputs::salvage() {
  for_each_output([](RunOutput& output) { output.salvage(); });
}

bool RunOutputs::are_spent() const {
  const bool checkpoint_works = run_.plan.checkpoint && (!checkpoint_turn_ || checkpoint_saved_);
  if (!checkpoint_works) return attempts_.status() != 0 && outputs_.empty();
  return lost_an_output_ && std::all_of(outputs_.begin(), outputs_.end(),
                                        [](const auto& output) { return output->kind() == RunOutput::Kind::history; });
}

std::vector<std::string> RunOutputs::written() const {
  std::vector<std::string> names;
  for (const auto& output : outputs_) names.push_back(output->written());
  if (checkpoint_saved_) names.push_back(run_.plan.checkpoint->shown());
  std::erase_if(names, [](const std::string& name) { return name.empty() || name == "-"; });
  return names;
}

std::vector<std::string> RunOutputs::unwritten() const {
  std::vector<std::string> names;
  for (const auto& output : outputs_) {
    if (output->written().empty()) names.push_back(output->name());
  }
  return names;
}

void RunOutputs::for_each_output(const std::function<void(RunOutput&)>& work) {
  for (std::unique_ptr<RunOutput>& output : outputs_) {
    if (attempts_.attempt(output->name(), [&] { work(*output); })) continue;
    output.reset();
    lost_an_output_ = true;
  }
  std::erase(outputs_, nullptr);
}

}  // namespace vida
