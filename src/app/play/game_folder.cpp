#include "app/play/game_folder.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <thread>

#include "formats/images/bmp.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/system_reason.h"
#include "text/translate.h"
#include "vida/error.h"

extern char** environ;

namespace vida {
namespace {

constexpr std::string_view kGameFolderPrefix = "game-";

std::string folder_problem(const std::filesystem::path& parent, const std::error_code& error) {
  return tr("cannot write in the folder {}: {}", printable(parent.string()), system_reason(error.value()));
}

std::int64_t last_game_number(const std::filesystem::path& parent) {
  std::int64_t last = 0;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(parent, error), end; entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (!name.starts_with(kGameFolderPrefix)) continue;
    const std::int64_t number = to_integer(name.substr(kGameFolderPrefix.size())).value_or(0);
    if (number < INT32_MAX) last = std::max(last, number);
  }
  return last;
}

/// Making a folder succeeds for one process only.
std::filesystem::path claim_game_folder(const std::filesystem::path& parent) {
  std::error_code error;
  std::filesystem::create_directories(parent, error);
  for (std::int64_t number = last_game_number(parent) + 1; !error || error == std::errc::file_exists; ++number) {
    std::filesystem::path folder = parent / fmt::format("{}{:03}", kGameFolderPrefix, number);
    if (std::filesystem::create_directory(folder, error)) return folder;
  }
  throw Error(folder_problem(parent, error));
}

/// The viewer gets no terminal, and a process group of its own so that Ctrl-C in the game leaves it open.
std::optional<pid_t> start_viewer(std::string program, std::string path) {
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const std::array<char*, 3> arguments{program.data(), path.data(), nullptr};
  pid_t process = 0;
  const int failure = posix_spawnp(&process, program.c_str(), &streams, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  return failure == 0 ? std::optional(process) : std::nullopt;
}

/// An opener either ends soon, with its verdict, or stays for as long as the picture is open.
bool viewer_succeeds(pid_t process) {
  for (int waits = 0; waits < 50; ++waits) {
    int status = 0;
    if (waitpid(process, &status, WNOHANG) == process) return WIFEXITED(status) && WEXITSTATUS(status) == 0;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

}  // namespace

void check_games_folder(const std::string& parent) {
  std::error_code error;
  std::filesystem::path nearest = parent;
  while (!nearest.empty() && nearest != nearest.root_path() && !std::filesystem::exists(nearest, error)) {
    nearest = nearest.parent_path();
  }
  if (access((nearest / ".").c_str(), W_OK | X_OK) == 0) return;
  throw InputError(tr("{}; choose another with --dir", folder_problem(parent, {errno, std::generic_category()})));
}

std::string GameFolder::path_of(std::string_view name) {
  std::error_code ignored;
  if (own_.empty() || !std::filesystem::is_directory(own_, ignored)) own_ = claim_game_folder(parent_);
  return (own_ / name).string();
}

std::string turn_file_name(std::uint64_t turn, std::string_view extension) {
  return fmt::format("turn-{:04}{}", turn, extension);
}

std::string GameFolder::write_bitmap(const Game& game, const Game* before, const PictureOptions& options) {
  if (!film_ || options.mark != film_mark_) film_.emplace(options);
  film_mark_ = options.mark;
  const Image& image = film_->draw(game, before);
  std::string path = path_of(turn_file_name(game.figures().turn, ".bmp"));
  write_compact_bmp(image, path, &game);
  const std::string latest = path_of("latest.bmp");
  write_compact_bmp(image, latest, &game);
  latest_ = latest;
  return path;
}

std::uintmax_t GameFolder::bitmap_bytes() const {
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(latest_, error);
  return error ? 0 : bytes;
}

void open_in_viewer(const std::string& path) {
  std::error_code ignored;
  const std::string whole = std::filesystem::absolute(path, ignored).string();
  for (const char* opener : {"xdg-open", "wslview", "open"}) {
    const std::optional<pid_t> process = start_viewer(opener, whole);
    if (process && viewer_succeeds(*process)) return;
  }
  throw Error(tr("no picture viewer could be started; the bitmap is {}", printable(whole)));
}

}  // namespace vida
