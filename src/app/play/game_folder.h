// The folder of one game's bitmaps and other files.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "vida/game.h"
#include "vida/picture.h"

namespace vida {

/// Throws an InputError if no game's folder could be made in `parent`. It makes nothing.
void check_games_folder(const std::string& parent);

/// Such as turn-0012.bmp.
std::string turn_file_name(std::uint64_t turn, std::string_view extension);

/// game-001, game-002 and so on. A folder belongs to the game that made it, so no game writes over another's files,
/// even in another process. It is made with its first file. Failures throw Error.
class GameFolder {
 public:
  explicit GameFolder(std::filesystem::path parent) : parent_(std::move(parent)) {}

  std::string path_of(std::string_view name);

  /// Writes the turn's bitmap and latest.bmp, and returns the former's path. `before` is as for draw_picture.
  std::string write_bitmap(const Game& game, const Game* before, const PictureOptions& options);
  /// Empty until a bitmap has been written.
  const std::string& latest() const { return latest_; }
  /// The latest bitmap's size, or 0 without one.
  std::uintmax_t bitmap_bytes() const;

 private:
  std::filesystem::path parent_;
  std::filesystem::path own_;
  std::string latest_;
  std::optional<Film> film_;
  Mark film_mark_ = Mark::none;
};

/// Shows a file in the desktop's own viewer, without waiting for it to close. Throws Error if there is none.
void open_in_viewer(const std::string& path);

}  // namespace vida
