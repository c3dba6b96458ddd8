#include "formats/io/source.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <utility>

#include "text/numbers.h"
#include "text/printable.h"
#include "text/system_reason.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr std::uint64_t kMostSourceBytesInMemory = 8'000'000;
constexpr std::uint64_t kMostBytesFromPipe = 2'000'000'000;

class SourceDescriptor {
 public:
  explicit SourceDescriptor(int number = -1) : number_(number) {}
  SourceDescriptor(SourceDescriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  SourceDescriptor& operator=(SourceDescriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~SourceDescriptor() {
    if (is_open()) ::close(number_);
  }

  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }

 private:
  int number_;
};

std::string cannot_read_source(const std::string& name, int error_number) {
  return tr("cannot read {}: {}", name, system_reason(error_number));
}

[[noreturn]] void fail_to_spool(const std::string& name) {
  throw Error(tr("cannot keep {} in a temporary file: {}", name, system_reason(errno)));
}

SourceDescriptor nameless_spool_file(const std::string& name) {
  const char* folder = std::getenv("TMPDIR");
  std::string path = std::string(folder != nullptr && *folder != '\0' ? folder : "/tmp") + "/vida-XXXXXX";
  SourceDescriptor file(::mkostemp(path.data(), O_CLOEXEC));
  if (!file.is_open()) fail_to_spool(name);
  ::unlink(path.c_str());
  return file;
}

}  // namespace

struct Source::Store {
  SourceDescriptor file;  // If it is not open, the bytes are in memory.
  std::string bytes;
  std::uint64_t size = 0;

  void read_to_end(int input, const std::string& name, std::uint64_t limit) {
    std::string block(std::size_t{1} << 16, '\0');
    while (const ssize_t count = ::read(input, block.data(), block.size())) {
      // Whoever started the process may have left its input non-blocking.
      pollfd readable{input, POLLIN, 0};
      if (count < 0 && errno == EAGAIN && ::poll(&readable, 1, -1) > 0) continue;
      if (count < 0) throw InputError(cannot_read_source(name, errno));
      size += static_cast<std::uint64_t>(count);
      if (size > limit) {
        throw InputError(tr("{} goes on for more than {}; give it as an ordinary file", name,
                            byte_size(static_cast<double>(limit))));
      }
      bytes.append(block, 0, static_cast<std::size_t>(count));
      if (size > kMostSourceBytesInMemory) move_to_file(name);
    }
    bytes.shrink_to_fit();
  }

  void move_to_file(const std::string& name) {
    if (!file.is_open()) file = nameless_spool_file(name);
    for (std::string_view rest = bytes; !rest.empty();) {
      const ssize_t count = ::write(file.number(), rest.data(), rest.size());
      if (count < 0) fail_to_spool(name);
      rest.remove_prefix(static_cast<std::size_t>(count));
    }
    bytes.clear();
  }
};

Source::Source(std::shared_ptr<const Store> store, std::string name)
    : store_(std::move(store)), name_(std::move(name)) {}

Source Source::open(const std::string& path) {
  std::string name = path == "-" ? tr("standard input") : printable(path);
  SourceDescriptor input(path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                     : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (!input.is_open() || ::fstat(input.number(), &status) != 0) throw InputError(cannot_read_source(name, errno));

  auto store = std::make_shared<Store>();
  const auto size = static_cast<std::uint64_t>(status.st_size);
  if (S_ISREG(status.st_mode) && size > kMostSourceBytesInMemory && ::lseek(input.number(), 0, SEEK_CUR) == 0) {
    store->file = std::move(input);
    store->size = size;
  } else {
    // A device such as /dev/zero never ends.
    store->read_to_end(input.number(), name, S_ISCHR(status.st_mode) ? kMostSourceBytesInMemory : kMostBytesFromPipe);
  }
  return {std::move(store), std::move(name)};
}

Source Source::from_bytes(std::string bytes, std::string_view name) {
  auto store = std::make_shared<Store>();
  store->size = bytes.size();
  store->bytes = std::move(bytes);
  return {std::move(store), printable(name)};
}

std::uint64_t Source::size() const { return store_->size; }

std::size_t Source::read_at(std::uint64_t offset, std::span<char> out) const {
  if (offset >= size()) return 0;
  const auto wanted = static_cast<std::size_t>(std::min<std::uint64_t>(out.size(), size() - offset));
  if (!store_->file.is_open()) return store_->bytes.copy(out.data(), wanted, static_cast<std::size_t>(offset));
  std::size_t done = 0;
  while (done < wanted) {
    const ssize_t count =
        ::pread(store_->file.number(), out.data() + done, wanted - done, static_cast<off_t>(offset + done));
    if (count == 0) break;
    if (count < 0 && errno != EINTR) throw Error(cannot_read_source(name_, errno));
    if (count > 0) done += static_cast<std::size_t>(count);
  }
  return done;
}

}  // namespace vida
