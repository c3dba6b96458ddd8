// What the real program shows only by its timing. tests/cli/test_run.py has the rest.
#include <gtest/gtest.h>

#include "app/progress.h"
#include "app/run/turn_loop.h"

namespace vida {
namespace {

TEST(Batches, SettleAtFiftyMillisecondsForAnySpeed) {
  for (const double turn_seconds : {1e-9, 1e-6, 1e-3}) {
    std::uint64_t turns = 1;
    for (int batch = 0; batch < 16; ++batch) turns = next_batch(turns, static_cast<double>(turns) * turn_seconds);
    EXPECT_NEAR(static_cast<double>(turns) * turn_seconds, 0.05, 0.002);
  }
}

TEST(Batches, GrowWithCautionAndShrinkAtOnce) {
  EXPECT_EQ(next_batch(10, 0), 40U);
  EXPECT_EQ(next_batch(1000, 2), 25U);
  EXPECT_EQ(next_batch(1, 60), 1U);
  EXPECT_EQ(next_batch(0, 0), 1U);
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
