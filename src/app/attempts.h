// Keeps one failed output from taking the others with it.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/failure.h"
#include "cluster/team.h"

namespace vida {

/// Each failure is reported at once, and only once. The command ends with status().
class Attempts {
 public:
  /// `before_message` frees the line of a progress bar.
  explicit Attempts(const Team& team = Team(), std::function<void()> before_message = {})
      : team_(team), before_message_(std::move(before_message)) {}

  /// Whether the work succeeded. `name` is the output's, for a failure that does not give it. In a team the work must
  /// throw the same Error in every process, as Team::lead does.
  bool attempt(const std::string& name, const std::function<void()>& work);

  /// 0 if nothing failed. A closed standard output counts only if nothing else did.
  int status() const { return status_; }
  bool output_closed() const { return output_closed_; }

 private:
  void note(const Failure& failure);

  Team team_;
  std::function<void()> before_message_;
  std::vector<std::string> told_;
  int status_ = 0;
  bool output_closed_ = false;
};

}  // namespace vida
