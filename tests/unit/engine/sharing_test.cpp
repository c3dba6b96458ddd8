// Threads and processes give the game that one thread does.
#include <barrier>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

#include "engine/access.h"
#include "system/parallel.h"
#include "trials.h"

namespace vida::test {
namespace {

/// What threads that stand in for processes share.
struct PostOffice {
  explicit PostOffice(int ranks) : size(ranks), meeting(ranks), terms(ranks) {}

  int size;
  std::barrier<> meeting;
  std::vector<std::vector<std::uint64_t>> terms;
  std::mutex lock;
  std::condition_variable posted;
  std::map<std::tuple<int, int, int>, std::deque<std::vector<std::byte>>> boxes;
};

/// Reads and writes a message's bytes as late as it may, so that an engine that touched them too early would go wrong.
class ThreadPeers final : public Peers {
 public:
  ThreadPeers(PostOffice& office, int rank) : office_(office), rank_(rank) {}

  int rank() const override { return rank_; }
  int size() const override { return office_.size; }
  int on_this_machine() const override { return office_.size; }
  void sum(std::span<std::uint64_t> values) override {
    office_.terms[rank_].assign(values.begin(), values.end());
    office_.meeting.arrive_and_wait();
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = 0;
      for (const auto& terms : office_.terms) values[i] += terms[i];
    }
    office_.meeting.arrive_and_wait();
  }
  void begin_send(int to, int tag, std::span<const std::byte> bytes) override { sends_.emplace_back(to, tag, bytes); }
  void begin_receive(int from, int tag, std::span<std::byte> bytes) override {
    receives_.emplace_back(from, tag, bytes);
  }
  void progress() override {}
  void wait() override {
    std::unique_lock held(office_.lock);
    for (const auto& [to, tag, bytes] : sends_)
      office_.boxes[{rank_, to, tag}].emplace_back(bytes.begin(), bytes.end());
    office_.posted.notify_all();
    for (const auto& [from, tag, bytes] : receives_) {
      auto& box = office_.boxes[{from, rank_, tag}];
      office_.posted.wait(held, [&] { return !box.empty(); });
      EXPECT_EQ(box.front().size(), bytes.size());
      std::copy_n(box.front().begin(), std::min(bytes.size(), box.front().size()), bytes.begin());
      box.pop_front();
    }
    sends_.clear();
    receives_.clear();
  }

 private:
  PostOffice& office_;
  int rank_;
  std::vector<std::tuple<int, int, std::span<const std::byte>>> sends_;
  std::vector<std::tuple<int, int, std::span<std::byte>>> receives_;
};

void expect_same_game(const Game& game, const Game& alone) {
  EXPECT_EQ(game.hash(), alone.hash());
  EXPECT_EQ(game.figures(), alone.figures());
  EXPECT_EQ(game.gene_figures().value_or(GeneFigures()).deviation,
            alone.gene_figures().value_or(GeneFigures()).deviation);
}

void expect_same_on_peers(const Scenario& scenario, int ranks, int turns) {
  Game alone(scenario, {.threads = 1});
  alone.advance(turns);
  PostOffice office(ranks);
  std::vector<std::thread> processes;
  processes.reserve(ranks);
  for (int rank = 0; rank < ranks; ++rank) {
    processes.emplace_back([&, rank] {
      ThreadPeers peers(office, rank);
      Game game = shared_game(scenario, {.threads = 1}, &peers);
      game.advance(1);
      game.advance(turns - 1);
      expect_same_game(game, alone);
    });
  }
  for (std::thread& process : processes) process.join();
}

TEST(Threads, GiveTheGameOfOne) {
  // Large enough that every thread gets work.
  const Shape solid[] = {{90, 300, 40}, {700, 700, 2}, {9, 130, 701}, {1100, 1000, 1}};
  for (int seed = 0; seed < trials(12); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Scenario scenario = random_scenario(dice, solid[seed % std::size(solid)]);
    scenario.inheritance = static_cast<Inheritance>(5 - seed % 5);
    scenario.selection = scenario.inheritance == Inheritance::clone ? 9 : 0;
    scenario.sites.portal = scenario.sites.poisoned = 0.01;
    scenario.sites.contaminated = scenario.sites.fertile = scenario.sites.radioactive = 0.001;
    Game alone(scenario, {.threads = 1});
    alone.advance(3);
    Game shared(scenario, {.threads = std::array{2, 3, 7}[seed % 3]});
    shared.advance(3);
    expect_same_game(shared, alone);
  }
}

TEST(Threads, GiveTheGameOfOneWithoutGenes) {
  for (const Shape shape : {Shape{1601, 4001, 1}, Shape{20001, 300, 1}, Shape{70, 500, 91}}) {
    Scenario scenario(shape);
    scenario.start.count = shape.cells() / 4;
    Game alone(scenario, {.threads = 1});
    EXPECT_EQ(alone.figures().alive, shape.cells() / 4);
    alone.advance(3);
    for (const int threads : {2, 5}) {
      Game shared(scenario, {.threads = threads});
      shared.advance(3);
      expect_same_game(shared, alone);
    }
  }
}

// The last vector of genes of the band before reaches the last row, which the first band reads across the wrap.
TEST(Threads, ShareABoardWithAThinLastBand) {
  const int turns = trials(20);
  for (const Shape shape : {Shape{49, 9001, 1}, Shape{25, 2001, 12}}) {
    Scenario scenario(shape);
    scenario.start.density = 0.3;
    scenario.inheritance = Inheritance::average;
    Game alone(scenario, {.threads = 1});
    alone.advance(turns);
    for (Game& shared : game_per_instruction_set(scenario, {.threads = 2})) {
      shared.advance(turns);
      expect_same_game(shared, alone);
    }
  }
}

TEST(Threads, DoEveryJobOnceAndPassOnAFailure) {
  std::vector<int> done(1000);
  parallel_for(std::ssize(done), 4, [&](std::int64_t job, int /*worker*/) { ++done[job]; });
  EXPECT_EQ(done, std::vector<int>(1000, 1));
  const auto fail = [](std::int64_t job, int /*worker*/) {
    if (job == 70) throw std::bad_alloc();
  };
  EXPECT_THROW(parallel_for(100, 4, fail), std::bad_alloc);
}

TEST(Processes, GiveTheGameOfOne) {
  for (int seed = 0; seed < trials(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Shape shape =
        dice.pick<Shape>({{5, 9, 1}, {67, 1030, 1}, {700, 3, 1}, {6, 70, 5}, {40, 513, 7}, {3, 3, 140}});
    expect_same_on_peers(random_scenario(dice, shape), std::array{1, 2, 3, 5}[seed % 4], 6);
  }
}

TEST(Processes, WakeEachOthersStrips) {
  Scenario scenario({200, 1024, 1});
  scenario.start.density = 0.4;
  scenario.start.box = {30, 30, 1};
  expect_same_on_peers(scenario, 5, 400);
}

TEST(Processes, SendCopiesInSeveralRounds) {
  Scenario scenario({1100, 2000, 5});
  scenario.sites.portal = 0.01;
  scenario.start.density = 0.25;
  expect_same_on_peers(scenario, 2, 2);
}

}  // namespace
}  // namespace vida::test
