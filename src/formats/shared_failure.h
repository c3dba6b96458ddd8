// A failure in one of the processes that share a board, made everyone's so that none is left waiting.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/access.h"

namespace vida {

class SharedFailure {
 public:
  /// `peers` is null for a process on its own.
  explicit SharedFailure(Peers* peers) : peers_(peers) {}

  /// Does the work unless an earlier one failed, and keeps any Error that it throws.
  void attempt(const std::function<void()>& work);
  /// Collective. If any process failed, all throw the Error or InputError of the lowest such rank.
  void settle();

 private:
  void agree();

  Peers* peers_;
  std::optional<std::string> message_;
  bool input_error_ = false;
};

}  // namespace vida
