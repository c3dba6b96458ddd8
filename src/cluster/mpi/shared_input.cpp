#include "cluster/mpi/shared_input.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <optional>

#include "formats/io/source.h"
#include "text/system_reason.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr std::size_t kInputBlockBytes = std::size_t{1} << 20;

bool is_read_once(const std::string& file) {
  std::error_code ignored;
  return file == "-" || std::filesystem::is_other(file, ignored);
}

void require_copied(bool done) {
  if (!done) throw Error(tr("cannot copy the input to a temporary file: {}", system_reason(errno)));
}

/// As std::tmpfile, which ignores $TMPDIR, although a cluster's /tmp is often small.
std::FILE* nameless_file() {
  const char* folder = std::getenv("TMPDIR");
  std::string path = std::string(folder != nullptr && *folder != '\0' ? folder : "/tmp") + "/vida-XXXXXX";
  const int descriptor = ::mkstemp(path.data());
  if (descriptor < 0) return nullptr;
  ::unlink(path.c_str());
  return ::fdopen(descriptor, "w+b");
}

struct TemporaryCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

}  // namespace

void share_input(std::string& file, const Team& team) {
  if (team.size() == 1 || team.share(is_read_once(file) ? 1 : 0) == 0) return;
  std::optional<Source> source;
  std::unique_ptr<std::FILE, TemporaryCloser> copy;
  team.together([&] {
    if (team.leads()) source = Source::open(file);
    copy.reset(nameless_file());
    require_copied(copy != nullptr);
  });

  const std::uint64_t size = team.share(source ? source->size() : 0);
  for (std::uint64_t offset = 0; offset < size; offset += kInputBlockBytes) {
    std::string block;
    team.lead([&] {
      block.resize(kInputBlockBytes);
      block.resize(source->read_at(offset, block));
    });
    block = team.share(block);
    team.together([&] { require_copied(std::fwrite(block.data(), 1, block.size(), copy.get()) == block.size()); });
  }
  team.together([&] {
    require_copied(std::fflush(copy.get()) == 0 && ::dup2(::fileno(copy.get()), STDIN_FILENO) >= 0 &&
                   ::lseek(STDIN_FILENO, 0, SEEK_SET) == 0);
  });
  file = "-";
}

}  // namespace vida
