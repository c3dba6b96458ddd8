// Writing to what may make a process wait: a pipe or a socket whose reader is slow, or has not come yet.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "vida/error.h"

namespace vida {

/// The reader of standard output has gone, as after `| head`.
class OutputClosed : public Error {
 public:
  using Error::Error;
};

/// While one lives, a write of this thread that has to wait asks it ten times a second whether to give up. The latest
/// one made is asked.
class PipeWatch {
 public:
  explicit PipeWatch(std::function<bool()> give_up);
  PipeWatch(const PipeWatch&) = delete;
  PipeWatch& operator=(const PipeWatch&) = delete;
  ~PipeWatch();

 private:
  std::function<bool()> give_up_;
  const std::function<bool()>* outer_;
};

/// Whether the descriptor is a pipe or a socket.
bool is_pipe(int descriptor);

/// Returns 0 or an errno value, which is ECANCELED if a PipeWatch gave up.
int write_whole(int descriptor, std::string_view bytes, bool to_pipe);

/// Opens a device, or a named pipe once it has a reader. Returns -1 and sets errno as write_whole would.
int open_stream(const char* path);

/// Throws the Error for an errno value: OutputClosed for a closed pipe on standard output. `path` is `-` for that.
[[noreturn]] void throw_write_failure(const std::string& path, int error);
/// "cannot write PATH: REASON".
std::string write_failure(const std::string& path, std::string_view reason);

}  // namespace vida
