#include "app/failure.h"

#include <new>

#include "app/console.h"
#include "app/signals.h"
#include "cluster/team.h"
#include "formats/io/output_pipes.h"
#include "vida/error.h"

namespace vida {

int Failure::report() const {
  if (!message.empty()) tell(message);
  return status;
}

Failure current_failure() {
  try {
    throw;
  } catch (const OutputClosed&) {
    return {signal_status(pending_signal() == 0 ? SIGPIPE : pending_signal()), {}};
  } catch (const InputError& error) {
    return {kWrongInputStatus, error.what()};
  } catch (const std::bad_alloc&) {
    return {kFailedStatus, out_of_memory_message()};
  } catch (const std::exception& error) {
    // A signal can be the cause, by cutting short the wait for a pipe's reader.
    return {pending_signal() == 0 ? kFailedStatus : signal_status(pending_signal()), error.what()};
  }
}

}  // namespace vida
