#include "formats/io/output_pipes.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdint>
#include <utility>

#include "text/printable.h"
#include "text/system_reason.h"
#include "text/translate.h"

namespace vida {
namespace {

constexpr int kPipeWaitMilliseconds = 100;

thread_local const std::function<bool()>* pipe_question = nullptr;

bool gives_up_on_pipe() { return pipe_question != nullptr && (*pipe_question)(); }

/// False if it gave up. A reader that has gone counts as room, so that the write reports it.
bool wait_for_room(int descriptor) {
  pollfd room{descriptor, POLLOUT, 0};
  for (int ready = 0; (ready = poll(&room, 1, kPipeWaitMilliseconds)) <= 0;) {
    if (ready == 0 && gives_up_on_pipe()) return false;
  }
  return true;
}

}  // namespace

PipeWatch::PipeWatch(std::function<bool()> give_up)
    : give_up_(std::move(give_up)), outer_(std::exchange(pipe_question, &give_up_)) {}

PipeWatch::~PipeWatch() { pipe_question = outer_; }

bool is_pipe(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
}

// A pipe's blocking mode is shared with other programs, so it is left alone. Instead, a pipe that has room is given no
// more than it is sure to take at once.
int write_whole(int descriptor, std::string_view bytes, bool to_pipe) {
  const bool in_pieces = to_pipe && pipe_question != nullptr;
  for (bool wait = in_pieces; !bytes.empty();) {
    if (wait && !wait_for_room(descriptor)) return ECANCELED;
    const ssize_t written = ::write(descriptor, bytes.data(), std::min(bytes.size(), in_pieces ? PIPE_BUF : SIZE_MAX));
    if (written < 0 && errno != EINTR && errno != EAGAIN) return errno;
    bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    wait = in_pieces || (written < 0 && errno == EAGAIN);
  }
  return 0;
}

int open_stream(const char* path) {
  struct stat status {};
  const bool named_pipe = stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
  const int flags = O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC | (named_pipe ? O_NONBLOCK : 0);
  for (;;) {
    const int descriptor = ::open(path, flags);
    if (descriptor >= 0 || !named_pipe || errno != ENXIO) return descriptor;
    poll(nullptr, 0, kPipeWaitMilliseconds / 5);
    if (gives_up_on_pipe()) break;
  }
  errno = ECANCELED;
  return -1;
}

std::string write_failure(const std::string& path, std::string_view reason) {
  if (path == "-") return tr("cannot write to standard output: {}", reason);
  return tr("cannot write {}: {}", path.empty() ? "\"\"" : printable(path), reason);
}

void throw_write_failure(const std::string& path, int error) {
  const std::string message =
      write_failure(path, error == ECANCELED ? tr("stopped while waiting for its reader") : system_reason(error));
  if (error == EPIPE && path == "-") throw OutputClosed(message);
  throw Error(message);
}

}  // namespace vida
