#include "app/command_line.h"
#include "app/console.h"
#include "app/failure.h"
#include "app/signals.h"

namespace vida {
namespace {

int carry_out(const Invocation& invocation) {
  if (!invocation.answer.empty()) {
    print(invocation.answer);
    return 0;
  }
  return entry_of(invocation.command).carry_out(invocation.options);
}

}  // namespace
}  // namespace vida

int main(int argc, char** argv) {
  vida::reserve_channels();
  vida::ignore_write_signals();
  try {
    return vida::carry_out(vida::read_command_line(argc, argv));
  } catch (...) {
    return vida::current_failure().report();
  }
}
