// Prints the microseconds to make a 32x32 game, play a turn and drop it, and then those to map, touch and unmap a page.
#include <sys/mman.h>
#include <vida/game.h>

#include <chrono>
#include <iostream>

namespace {

template <class Work>
double best_microseconds(const Work& work) {
  constexpr int kTimes = 10'000;
  std::chrono::duration<double, std::micro> best = std::chrono::hours(1);
  for (int round = 0; round < 10; ++round) {
    const auto start = std::chrono::steady_clock::now();
    for (int time = 0; time < kTimes; ++time) work();
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  return best.count() / kTimes;
}

void map_a_page() {
  void* page = mmap(nullptr, 1, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  *static_cast<volatile char*>(page) = 1;
  munmap(page, 1);
}

}  // namespace

int main() {
  vida::Scenario scenario({.rows = 32, .columns = 32});
  scenario.start.density = 0.5;
  const double game = best_microseconds([&] {
    ++scenario.seed;
    vida::Game(scenario).advance();
  });
  std::cout << game << ' ' << best_microseconds(map_a_page) << '\n';
}
