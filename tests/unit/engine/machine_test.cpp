// What the engine is told of the machine.
#include "system/machine.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>

namespace vida::test {
namespace {

std::int64_t free_in_a_group_with(const std::map<std::string, std::string>& files) {
  std::string folder = ::testing::TempDir() + "vida-group-XXXXXX";
  EXPECT_NE(mkdtemp(folder.data()), nullptr);
  for (const auto& [name, text] : files) std::ofstream(std::filesystem::path(folder) / name) << text;
  const std::int64_t bytes = free_in_control_group(folder + "/");
  std::filesystem::remove_all(folder);
  return bytes;
}

TEST(ControlGroups, LeaveTheirLowestLimitLessWhatCannotBeGivenUp) {
  const std::string stat = "anon 100\nfile 5000\nshmem 30\n";
  EXPECT_EQ(free_in_a_group_with({{"memory.max", "1000\n"}, {"memory.high", "max\n"}, {"memory.stat", stat}}), 870);
  EXPECT_EQ(free_in_a_group_with({{"memory.max", "1000\n"}, {"memory.high", "500\n"}, {"memory.stat", stat}}), 370);
  EXPECT_EQ(free_in_a_group_with({{"memory.max", "max\n"}, {"memory.stat", stat}}), INT64_MAX);
  EXPECT_EQ(free_in_a_group_with({{"memory.limit_in_bytes", "900\n"}, {"memory.stat", "total_rss 9\ntotal_shmem 1\n"}}),
            890);
}

}  // namespace
}  // namespace vida::test
