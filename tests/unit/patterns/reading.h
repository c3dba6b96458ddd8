// Patterns from bytes, as drawings or refusals.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "formats/patterns/pattern_file.h"
#include "vida/error.h"

namespace vida {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline PatternFile pattern_in(std::string bytes) { return read_pattern(Source::from_bytes(std::move(bytes), "f")); }

/// Rows between slashes and planes between bars: o is alive, and a digit is a fading cell's age.
inline std::string drawing(const PatternFile& file) {
  const Shape extent = file.pattern->extent();
  const auto width = static_cast<std::size_t>(extent.columns + 1);
  std::string text;
  for (std::int64_t row = 1; row <= extent.rows * extent.planes; ++row) {
    text.append(width - 1, '.').push_back(row % extent.rows == 0 ? '|' : '/');
  }
  file.pattern->for_each_run([&](const Pattern::Run& run) {
    const auto row = static_cast<std::size_t>(run.at.plane * extent.rows + run.at.row);
    const auto length = static_cast<std::size_t>(run.length);
    text.replace(row * width + static_cast<std::size_t>(run.at.column), length, length,
                 run.age == 0 ? 'o' : static_cast<char>('0' + run.age));
  });
  text.pop_back();
  return text;
}

inline std::string drawing(std::string bytes) { return drawing(pattern_in(std::move(bytes))); }

inline std::string refusal(std::string bytes) {
  try {
    return "accepted as " + drawing(std::move(bytes));
  } catch (const InputError& error) {
    return error.what();
  }
}

using Cases = std::vector<std::pair<std::string, std::string>>;

inline void expect_refusals(const Cases& cases) {
  for (const auto& [bytes, cause] : cases) EXPECT_THAT(refusal(bytes), HasSubstr(cause)) << bytes;
}

inline void expect_drawings(const Cases& cases) {
  for (const auto& [bytes, cells] : cases) EXPECT_EQ(refusal(bytes), "accepted as " + cells) << bytes;
}

inline void expect_gliders(const std::vector<std::string>& files) {
  for (const std::string& bytes : files) expect_drawings({{bytes, ".o./..o/ooo"}});
}

}  // namespace vida
