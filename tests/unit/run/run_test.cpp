// The parts of the commands that are plain functions. tests/cli/test_run.py has the rest.
#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "app/destinations.h"
#include "app/flag_values.h"
#include "app/progress.h"
#include "cluster/jobs.h"

namespace vida {
namespace {

TEST(DueTurns, AreBothEndsAndTheMultiplesBetween) {
  const DueTurns turns{5, 23, 10};
  std::vector<std::uint64_t> visited;
  for (std::uint64_t turn = 0; turn != turns.last;) visited.push_back(turn = turns.after(turn));
  EXPECT_EQ(visited, (std::vector<std::uint64_t>{5, 10, 20, 23}));
  for (std::uint64_t turn = 0; turn < 40; ++turn) {
    EXPECT_EQ(turns.has(turn), std::count(visited.begin(), visited.end(), turn) == 1) << turn;
  }
  EXPECT_EQ((DueTurns{0, INT64_MAX, INT64_MAX - 1}.after(INT64_MAX - 1)), std::uint64_t{INT64_MAX});
}

TEST(FlagValues, SizesArePowersOf1000UnlessTheySayOtherwise) {
  EXPECT_EQ(parse_bytes("4G", ""), 4'000'000'000U);
  EXPECT_EQ(parse_bytes("1,5 gb", ""), 1'500'000'000U);
  EXPECT_EQ(parse_bytes("64MiB", ""), 64U << 20);
  EXPECT_EQ(parse_bytes("2000000", ""), 2'000'000U);
  for (const char* wrong : {"", "G", "512", "-1G", "50%", "4GG", "1e30"})
    EXPECT_THROW(parse_bytes(wrong, ""), InputError);
}

TEST(Jobs, AreTakenInOrderUpToTheFirstThatWasInterrupted) {
  std::string taken;
  const auto work = [](std::uint64_t first, std::uint64_t end) -> std::optional<std::string> {
    if (first >= 20) return std::nullopt;
    return std::to_string(first) + '-' + std::to_string(end) + ' ';
  };
  const auto take = [&taken](std::uint64_t, std::uint64_t, const std::string& result) { taken += result; };
  EXPECT_EQ(share_jobs({}, {3, 10, 4}, work, take, [] { return true; }), 10U);
  EXPECT_EQ(share_jobs({}, {10, 50, 5}, work, take, [] { return true; }), 20U);
  EXPECT_EQ(share_jobs({}, {0, 50, 2}, work, take, [] { return false; }), 2U);
  EXPECT_EQ(taken, "3-7 7-10 10-15 15-20 0-2 ");
}

TEST(Progress, DurationsUseTwoUnitsAtMost) {
  EXPECT_EQ(duration_text(0.004), "0.004 s");
  EXPECT_EQ(duration_text(2.54), "2.5 s");
  EXPECT_EQ(duration_text(59.7), "1 min 00 s");
  EXPECT_EQ(duration_text(7800), "2 h 10 min");
  EXPECT_EQ(duration_text(4 * 86400 + 3 * 3600), "4 d 3 h");
}

TEST(Progress, RatesHaveThreeDigits) {
  EXPECT_EQ(rate_text(0.5), "0.50");
  EXPECT_EQ(rate_text(999.6), "1.00 k");
  EXPECT_EQ(rate_text(12.54e9), "12.5 G");
}

}  // namespace
}  // namespace vida
