#include "formats/io/destination.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <random>
#include <utility>

#include "formats/io/output_pipes.h"
#include "text/printable.h"
#include "text/system_reason.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr int kMostLinks = 40;

/// With its final slash.
std::string folder_part(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string::npos ? "./" : path.substr(0, slash + 1);
}

/// Such a name stands for a file that is already open, even if that is a regular one.
bool names_a_descriptor(const std::string& path) {
  return path.starts_with("/dev/fd/") || path.starts_with("/proc/") || path == "/dev/stdout" || path == "/dev/stderr";
}

/// The regular file, existing or not, that a path leads to. Nothing for what must never be replaced.
std::optional<std::string> replaceable_target(std::string path) {
  struct stat status {};
  if (path.empty() || path == "-") return std::nullopt;
  if (stat(path.c_str(), &status) == 0 ? !S_ISREG(status.st_mode) : errno != ENOENT) return std::nullopt;
  for (int links = 0; links < kMostLinks && !names_a_descriptor(path); ++links) {
    std::array<char, PATH_MAX> buffer{};
    const ssize_t length = readlink(path.c_str(), buffer.data(), buffer.size());
    if (length < 0) return path;
    const std::string link(buffer.data(), static_cast<std::size_t>(length));
    path = link.starts_with('/') ? link : folder_part(path).append(link);
  }
  return std::nullopt;
}

/// Standard output or error, if the path is that very file: opening it again would not share its position.
int standard_descriptor(const std::string& path) {
  if (path == "-") return STDOUT_FILENO;
  struct stat named {};
  if (stat(path.c_str(), &named) != 0) return -1;
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat held {};
    if (fstat(descriptor, &held) == 0 && held.st_dev == named.st_dev && held.st_ino == named.st_ino) return descriptor;
  }
  return -1;
}

std::string temporary_beside(const std::string& target) {
  std::random_device entropy;
  return fmt::format("{}.vida-{:08x}{:08x}.tmp", folder_part(target), entropy(), entropy());
}

/// "game.kept-1a2b3c4d.vida" for "game.vida". It is the same for a whole process, so checkpoints do not pile up.
std::string kept_beside(const std::string& target) {
  static const unsigned mark = std::random_device()();
  const std::size_t name = target.rfind('/') + 1;
  return std::string(target).insert(std::min(target.find('.', name + 1), target.size()),
                                    fmt::format(".kept-{:08x}", mark));
}

/// Whether another process is growing the file. Where the file system has no locks, nobody can tell.
bool is_taken(int descriptor, int lock) { return flock(descriptor, lock | LOCK_NB) != 0 && errno == EWOULDBLOCK; }

[[noreturn]] void refuse_taken(const std::string& path) {
  throw InputError(write_failure(path, tr("another run is writing it; give each its own file, as {{seed}} does")));
}

void check_not_taken(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  const bool taken = is_taken(descriptor, LOCK_SH);
  close(descriptor);
  if (taken) refuse_taken(path);
}

bool is_mount_point([[maybe_unused]] const std::string& path) {
#ifdef STATX_ATTR_MOUNT_ROOT
  struct statx status {};
  return statx(AT_FDCWD, path.c_str(), 0, 0, &status) == 0 && (status.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0;
#else
  return false;
#endif
}

/// Why no file could be renamed over this one, although both may be written.
std::optional<std::string> why_irreplaceable(const std::string& target, const struct stat& folder) {
  struct stat file {};
  if (stat(target.c_str(), &file) != 0) return std::nullopt;
  if (is_mount_point(target)) return tr("it is mounted on its own, so it cannot be replaced; mount its folder instead");
  const uid_t user = geteuid();
  if ((folder.st_mode & S_ISVTX) == 0 || user == 0 || user == file.st_uid || user == folder.st_uid) return std::nullopt;
  return tr("it is another user's, and in this folder only its owner may replace it; choose another name");
}

/// A file with no name yet, so that not even a kill leaves litter; -1 where the system has none.
int open_nameless([[maybe_unused]] const std::string& folder) {
#ifdef O_TMPFILE
  if (access("/proc/self/fd", X_OK) == 0) return open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
  return -1;
}

/// Makes a rename last. Not every file system can, and the file is already whole, so a failure is no error.
void sync_folder(const std::string& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

}  // namespace

Destination::Destination(std::string path, std::optional<std::uint64_t> keep) : path_(std::move(path)) {
  if (const int error = open(keep); error != 0) {
    discard();
    if (error == EWOULDBLOCK) refuse_taken(path_);
    throw_write_failure(path_, error);
  }
  is_pipe_ = is_pipe(descriptor_);
}

Destination::~Destination() { discard(); }

/// Returns 0 or an errno value, as does open_replacement.
int Destination::open(std::optional<std::uint64_t> keep) {
  const std::optional<std::string> target = replaceable_target(path_);
  if (target && !keep) return open_replacement(*target);
  if (target) {
    descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (descriptor_ < 0) return errno;
    if (is_taken(descriptor_, LOCK_EX)) return EWOULDBLOCK;
    return ftruncate(descriptor_, static_cast<off_t>(*keep)) == 0 ? 0 : errno;
  }
  if (const int standard = standard_descriptor(path_); standard >= 0) {
    std::fflush(stdout);
    if (standard == STDOUT_FILENO) path_ = "-";
    descriptor_ = fcntl(standard, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  } else {
    descriptor_ = open_stream(path_.c_str());
  }
  return descriptor_ >= 0 ? 0 : errno;
}

int Destination::open_replacement(const std::string& target) {
  struct stat old {};
  const bool exists = stat(target.c_str(), &old) == 0;
  // Renaming needs no right to the old file, but a read-only file is meant to stay.
  if (exists && access(target.c_str(), W_OK) != 0) return errno;
  target_ = target;
  descriptor_ = open_nameless(folder_part(target));
  if (descriptor_ < 0) {
    std::string name = temporary_beside(target);
    descriptor_ = ::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
    if (descriptor_ < 0) return errno;
    temporary_ = std::move(name);
  }
  if (exists) {
    // Only root may give a file away, but any member of its group can keep that. Only some file systems have modes.
    [[maybe_unused]] const bool kept = fchown(descriptor_, old.st_uid, old.st_gid) == 0 ||
                                       fchown(descriptor_, static_cast<uid_t>(-1), old.st_gid) == 0;
    fchmod(descriptor_, old.st_mode & 0777);
  }
  return 0;
}

void Destination::write(std::string_view bytes) {
  if (const int error = write_whole(descriptor_, bytes, is_pipe_); error != 0) throw_write_failure(path_, error);
}

// Pipes and terminals answer that they have nothing to synchronise.
void Destination::sync() { require(fsync(descriptor_) == 0 || errno == EINVAL || errno == ENOTSUP); }

void Destination::close(bool synced) {
  if (synced) sync();
  if (!target_.empty() && temporary_.empty()) {
    std::string name = temporary_beside(target_);
    const std::string nameless = fmt::format("/proc/self/fd/{}", descriptor_);
    require(linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0);
    temporary_ = std::move(name);
  }
  require(::close(std::exchange(descriptor_, -1)) == 0 || errno == EINTR);
  if (target_.empty()) return;
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) keep_elsewhere(errno);
  temporary_.clear();
  if (synced) sync_folder(folder_part(target_));
}

void Destination::keep_elsewhere(int error) {
  std::string kept = kept_beside(target_);
  if (std::rename(temporary_.c_str(), kept.c_str()) != 0) {
    if (access(temporary_.c_str(), F_OK) != 0) throw_write_failure(path_, error);
    kept = temporary_;
  }
  temporary_.clear();
  throw Error(
      tr("cannot replace {}: {}; the result is in {}", printable(path_), system_reason(error), printable(kept)));
}

void Destination::check(const std::string& path, bool grows) {
  if (path == "-") return;
  const auto refuse = [&](std::string_view reason) { throw InputError(write_failure(path, reason)); };
  struct stat status {};
  const std::optional<std::string> target = replaceable_target(path);
  if (!target) {
    if (stat(path.c_str(), &status) != 0) refuse(system_reason(errno));
    if (S_ISDIR(status.st_mode)) refuse(system_reason(EISDIR));
    if (standard_descriptor(path) < 0 && access(path.c_str(), W_OK) != 0) refuse(system_reason(errno));
    return;
  }
  const std::string folder = folder_part(*target);
  if (stat(folder.c_str(), &status) != 0) refuse(tr("the folder {} does not exist", printable(folder)));
  check_not_taken(path);
  if (grows && access(path.c_str(), W_OK) == 0) return;
  if (const std::optional<std::string> reason = why_irreplaceable(*target, status)) refuse(*reason);
  try {
    const Destination trial(path, std::nullopt);
  } catch (const Error& error) {
    throw InputError(error.what());
  }
}

void Destination::discard() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void Destination::require(bool succeeded) const {
  if (!succeeded) throw_write_failure(path_, errno);
}

}  // namespace vida
