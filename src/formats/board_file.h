// Writing a board to a file, in the format that the file's extension names.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vida/game.h"
#include "vida/picture.h"

namespace vida {

enum class BoardFormat : std::uint8_t {
  csv,
  rle,
  rle3,
  cells,
  macrocell,
  saved_game,
  bmp,
  png,
  gif,
  npy,
  vti,
  stl,
  glb
};

/// The extensions without their dots, in the order of BoardFormat.
std::vector<std::string_view> board_format_names();
/// With its dot.
std::string_view extension_of(BoardFormat format);
/// Letter case and a final `.gz` aside.
std::optional<BoardFormat> find_board_format(const std::string& path);
/// The same. For any other extension it throws an InputError that lists those there are.
BoardFormat board_format(const std::string& path);

constexpr bool is_picture(BoardFormat format) {
  return format == BoardFormat::bmp || format == BoardFormat::png || format == BoardFormat::gif;
}

constexpr bool is_mesh(BoardFormat format) { return format == BoardFormat::stl || format == BoardFormat::glb; }

struct BoardFileOptions {
  PictureOptions picture;
  std::uint64_t frame = 0;              ///< Counts the pictures of a series, for the spin.
  int threads = 0;                      ///< For compressing a saved game.
  bool one_of_many = false;             ///< It can be made again, so the disk need not be waited for.
  std::optional<BoardFormat> format{};  ///< In place of the one that the name gives.
  const BoardView* before = nullptr;    ///< As for draw_picture.
};

/// Throws an InputError that names the file if its format is unknown or cannot hold the board at all. Otherwise
/// returns one warning, which names the file, for all that the format leaves out, if anything. It does not look at
/// the disk: check_writable does.
std::optional<std::string> check_board_file(const std::string& path, const Scenario& scenario,
                                            const PictureOptions& picture = {}, std::optional<BoardFormat> given = {});

/// Writes through OutputFile, and throws as it and check_board_file do. A GIF gets one frame, unless it orbits.
void write_board_file(const std::string& path, const Game& game, const BoardFileOptions& options = {});

/// As write_board_file, for every format but the saved game, which needs more than a view.
void write_board_view(const std::string& path, const BoardView& board, const BoardFileOptions& options = {});

}  // namespace vida
