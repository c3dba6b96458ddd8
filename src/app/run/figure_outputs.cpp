// The outputs that follow a run's figures: --stats, --genotypes and --plot.
#include <algorithm>
#include <bit>

#include "app/run/output.h"
#include "cluster/shared_game.h"
#include "formats/images/plot.h"
#include "formats/stats_csv.h"
#include "formats/studies/genotypes_file.h"

namespace vida {
namespace {

constexpr std::uint64_t kMostTurnsAllPlotted = 8192;
constexpr std::uint64_t kLeastPlottedTurns = 1024;

/// A row on each turn that is due and on the last. The file sees to that of the first, as it may have it already.
class RowsOutput : public RunOutput {
 public:
  RowsOutput(RunState& run, const std::string& path) : RunOutput(Kind::history, path), run_(run) {}

  std::uint64_t next_due() const override { return run_.plan.turns.after(run_.turn()); }
  void after_turn() override {
    if (run_.turn() != run_.plan.turns.first && run_.plan.turns.has(run_.turn())) add_row();
  }
  void finish(bool) override {
    add_row();
    run_.team.lead([this] { salvage(); });
  }

 protected:
  virtual void add_row() = 0;

  RunState& run_;
};

class StatsOutput final : public RowsOutput {
 public:
  StatsOutput(RunState& run, const std::string& path) : RowsOutput(run, path) {
    const std::optional<GeneFigures>& genes = run.genes();
    run.team.lead([&] { file_.emplace(is_standard_output(path) ? "-" : path, run.game, genes, run.plan.turns.every); });
  }

  void flush(bool to_disk) override {
    run_.team.lead([&] { to_disk ? file_->sync() : file_->flush(); });
  }
  void salvage() override { file_->finish(); }

 private:
  void add_row() override {
    const std::optional<GeneFigures>& genes = run_.genes();
    run_.team.lead([&] { file_->add(run_.game, genes); });
  }

  std::optional<StatsFile> file_;  // The leader's.
};

class GenotypesOutput final : public RowsOutput {
 public:
  GenotypesOutput(RunState& run, const std::string& path) : RowsOutput(run, path) {
    read_whole_board(run.game, nullptr, run.team, [&](const BoardView& board, const BoardView*) {
      file_.emplace(path, board, run.plan.turns.every, run.options.picture);
    });
  }

  void flush(bool) override {
    run_.team.lead([this] { file_->flush(); });
  }
  void salvage() override { file_->finish(); }

 private:
  void add_row() override {
    read_whole_board(run_.game, nullptr, run_.team,
                     [this](const BoardView& board, const BoardView*) { file_->add(board); });
  }

  std::optional<GenotypesFile> file_;  // The leader's.
};

class PlotOutput final : public RunOutput {
 public:
  PlotOutput(RunState& run, const std::string& path)
      : RunOutput(Kind::history, path), run_(run), plot_(run.game.scenario()) {}

  std::uint64_t next_due() const override { return due_; }
  void after_turn() override {
    if (run_.turn() < due_) return;
    plot_.add(run_.game.figures());
    if (plot_.wants_genes()) plot_.add_genes(run_.genes());
    plotted_ = run_.turn();
    due_ = DueTurns{plotted_, run_.plan.turns.last, stride()}.after(plotted_);
  }
  void finish(bool) override {
    if (plotted_ != run_.turn()) plot_.add(run_.game.figures());
    plot_.add_genes(run_.genes());
    run_.team.lead([this] { salvage(); });
  }
  void salvage() override { plot_.write(name(), run_.options.picture); }

 private:
  /// Every turn is plotted, so that no peak is missed, unless that would keep HashLife from its long steps. A run that
  /// may end at any turn widens its steps as it goes.
  std::uint64_t stride() const {
    if (!run_.plan.may_take_long_steps) return 1;
    const DueTurns& turns = run_.plan.turns;
    const std::uint64_t length = (run_.options.until == Until::turns ? turns.last : run_.turn()) - turns.first;
    return length <= kMostTurnsAllPlotted ? 1 : std::bit_floor(length / kLeastPlottedTurns);
  }

  RunState& run_;
  Plot plot_;
  std::uint64_t plotted_ = 0;
  std::uint64_t due_ = 0;
};

}  // namespace

std::unique_ptr<RunOutput> stats_output(RunState& run, const std::string& path) {
  return std::make_unique<StatsOutput>(run, path);
}

std::unique_ptr<RunOutput> genotypes_output(RunState& run, const std::string& path) {
  return std::make_unique<GenotypesOutput>(run, path);
}

std::unique_ptr<RunOutput> plot_output(RunState& run, const std::string& path) {
  return std::make_unique<PlotOutput>(run, path);
}

}  // namespace vida
