// A page on which one thing is chosen from a list, or typed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "terminal/keys.h"
#include "terminal/screen.h"
#include "vida/scenario.h"

namespace vida {

class Picker {
 public:
  enum class Topic : std::uint8_t { pattern, rule };
  enum class Progress : std::uint8_t { open, chosen, cancelled };

  /// It lists what suits the board.
  Picker(Topic topic, const Scenario& scenario);

  Topic topic() const { return topic_; }
  /// Typing narrows the list, and the arrows move in it.
  Progress handle(const Keystroke& keystroke);
  /// The marked entry or, if none is left, what was typed.
  std::string choice() const;
  /// Says why the choice was not taken, until the next key.
  void refuse(std::string problem) { problem_ = std::move(problem); }

  /// Covers the screen.
  void draw(Screen& screen) const;

 private:
  struct Entry {
    std::string name;
    std::string note;
  };

  std::vector<Entry> matching() const;

  Topic topic_;
  std::string introduction_;
  std::vector<Entry> entries_;
  std::string typed_;
  std::size_t marked_ = 0;  // Among those that match.
  std::string problem_;
};

}  // namespace vida
