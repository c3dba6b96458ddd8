#include "app/attempts.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/console.h"
#include "vida/error.h"

namespace vida {

bool Attempts::attempt(const std::string& name, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Error&) {
    note(current_failure());
  } catch (const std::exception&) {
    if (team_.size() > 1) throw;  // The others know nothing of it, and may be waiting for this process.
    Failure failure = current_failure();
    failure.message = fmt::format("{}: {}", name, failure.message);
    note(failure);
  }
  return false;
}

void Attempts::note(const Failure& failure) {
  const bool silent = failure.message.empty();
  if (status_ == 0 || (told_.empty() && !silent)) status_ = failure.status;
  output_closed_ = output_closed_ || silent;
  if (silent || std::find(told_.begin(), told_.end(), failure.message) != told_.end()) return;
  told_.push_back(failure.message);
  if (before_message_) before_message_();
  if (team_.leads()) tell(failure.message);
}

}  // namespace vida
