#include "app/bench.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "app/console.h"
#include "app/json.h"
#include "app/options.h"
#include "app/progress.h"
#include "system/machine.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/version.h"

namespace vida {
namespace {

constexpr int kBenchRepeats = 3;

struct Workload {
  std::string_view name;
  std::string_view size;
  std::uint64_t turns;
  std::vector<Setting> settings;
  std::string_view pattern{};
};

std::vector<Workload> workloads() {
  const Setting half{"density", "0.5"};
  const Setting quarter{"density", "0.25"};
  const Setting sites{"sites", "contaminated=0.01,poisoned=0.01,fertile=0.01,portal=0.01,radioactive=0.01"};
  return {{"flat", "4096x4096", 300, {half}},
          {"flat-large", "16384x16384", 20, {half}},
          {"solid", "512x512x512", 20, {quarter}},
          {"solid-small", "100x100x100", 2000, {quarter}},
          {"average", "256x256x256", 10, {quarter, {"inheritance", "average"}}},
          {"crossover-sites", "256x256x256", 5, {quarter, {"inheritance", "crossover"}, sites}},
          {"acorn", "4096x4096", 5000, {}, "acorn"}};
}

struct Measurement {
  double seconds = std::numeric_limits<double>::infinity();
  double updates_per_second = 0;
  std::uint64_t hash = 0;
};

Measurement measure(const Workload& workload, int threads) {
  SetupRequest request;
  request.file = workload.pattern;
  request.settings = workload.settings;
  request.settings.insert(request.settings.end(), {{"size", std::string(workload.size)}, {"seed", "1"}});
  const Setup setup = read_setup(request);
  Measurement best;
  for (int repeat = 1; repeat <= kBenchRepeats; ++repeat) {
    Game game = start_game(setup, {.threads = threads});
    const Stopwatch clock;
    game.advance(workload.turns);
    best.seconds = std::min(best.seconds, clock.seconds());
    if (repeat == kBenchRepeats) best.hash = game.hash();
  }
  best.updates_per_second = static_cast<double>(setup.scenario.shape.cells() * workload.turns) / best.seconds;
  return best;
}

}  // namespace

int bench_command(const Options& options) {
  const int threads = options.threads > 0 ? options.threads : usable_cores();
  const auto print_row = [](std::string_view name, std::string_view size, std::string_view turns, std::string_view rate,
                            std::string_view hash) {
    print(fmt::format("{:<17}{:<13}{:>7}{:>12}  {}\n", name, size, turns, rate, hash));
  };
  if (!options.json && !options.quiet) {
    print(tr_n("Instruction set {}, {} thread", "Instruction set {}, up to {} threads", threads, instruction_set(),
               threads) +
          "\n\n");
    print_row(tr("work"), tr("board"), tr("turns"), tr("cells/s"), tr("hash"));
  }
  Json results;
  for (const Workload& workload : workloads()) {
    const Measurement found = measure(workload, threads);
    const std::string hash = fmt::format("{:016x}", found.hash);
    if (!options.json)
      print_row(workload.name, workload.size, grouped(workload.turns), rate_text(found.updates_per_second), hash);
    results.push_back({{"name", workload.name},
                       {"size", workload.size},
                       {"turns", workload.turns},
                       {"seconds", found.seconds},
                       {"updates_per_second", found.updates_per_second},
                       {"hash", hash}});
  }
  if (options.json) {
    print(json_line(
        {{"version", version()}, {"instruction_set", instruction_set()}, {"threads", threads}, {"results", results}}));
  }
  return 0;
}

}  // namespace vida
