#include "formats/board_file.h"

#include <array>
#include <stdexcept>
#include <vector>

#include "formats/arrays/npy.h"
#include "formats/arrays/vti.h"
#include "formats/images/picture_file.h"
#include "formats/io/output_file.h"
#include "formats/patterns/macrocell_writer.h"
#include "formats/patterns/pattern_writers.h"
#include "formats/saved/saved_game.h"
#include "text/printable.h"
#include "text/suggest.h"
#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

struct BoardFormatEntry {
  BoardFormat format;
  std::string_view extension;
  std::optional<PatternFormat> pattern;  ///< The one that holds the same.
};

/// In the order of BoardFormat.
constexpr std::array<BoardFormatEntry, 13> kBoardFormats{{
    {BoardFormat::csv, ".csv", PatternFormat::csv},
    {BoardFormat::rle, ".rle", PatternFormat::rle},
    {BoardFormat::rle3, ".rle3", PatternFormat::rle3},
    {BoardFormat::cells, ".cells", PatternFormat::cells},
    {BoardFormat::macrocell, ".mc", PatternFormat::rle},
    {BoardFormat::saved_game, ".vida", {}},
    {BoardFormat::bmp, ".bmp", {}},
    {BoardFormat::png, ".png", {}},
    {BoardFormat::gif, ".gif", {}},
    {BoardFormat::npy, ".npy", {}},
    {BoardFormat::vti, ".vti", {}},
    {BoardFormat::stl, ".stl", {}},
    {BoardFormat::glb, ".glb", {}},
}};

std::optional<PatternFormat> pattern_format_of(BoardFormat format) {
  return kBoardFormats[static_cast<std::size_t>(format)].pattern;
}

void write_pattern_file(const std::string& path, BoardFormat format, const BoardView& board, bool one_of_many) {
  OutputFile file(path);
  const auto write = [&file](std::string_view text) { file.write(text); };
  try {
    if (format == BoardFormat::macrocell) {
      write_macrocell(board, write);
    } else {
      write_pattern(*pattern_format_of(format), board, write);
    }
  } catch (const InputError& error) {
    throw InputError(printable(path) + ": " + error.what());
  }
  if (one_of_many) return file.commit_without_sync();
  file.commit();
}

}  // namespace

std::vector<std::string_view> board_format_names() {
  std::vector<std::string_view> names;
  names.reserve(kBoardFormats.size());
  for (const BoardFormatEntry& entry : kBoardFormats) names.push_back(entry.extension.substr(1));
  return names;
}

std::string_view extension_of(BoardFormat format) { return kBoardFormats[static_cast<std::size_t>(format)].extension; }

std::optional<BoardFormat> find_board_format(const std::string& path) {
  const std::string extension = format_extension(path);
  for (const BoardFormatEntry& entry : kBoardFormats) {
    if (entry.extension == extension) return entry.format;
  }
  return {};
}

BoardFormat board_format(const std::string& path) {
  if (const std::optional<BoardFormat> format = find_board_format(path)) return *format;
  std::vector<std::string_view> extensions;
  extensions.reserve(kBoardFormats.size());
  for (const BoardFormatEntry& entry : kBoardFormats) extensions.push_back(entry.extension);
  throw InputError(tr("{}: the extension picks the format, and must be {}", printable(path), one_of(extensions)));
}

std::optional<std::string> check_board_file(const std::string& path, const Scenario& scenario,
                                            const PictureOptions& picture, std::optional<BoardFormat> given) {
  const BoardFormat format = given ? *given : board_format(path);
  if (format == BoardFormat::saved_game) check_saved_game_name(path);
  const std::string subject = printable(path) + ": ";
  std::optional<std::string> warning;
  try {
    if (is_picture(format) || is_mesh(format)) check_picture(scenario, picture);
    if (const auto pattern = pattern_format_of(format)) warning = check_pattern_format(*pattern, scenario);
  } catch (const InputError& error) {
    throw InputError(subject + error.what());
  }
  if (warning) warning->insert(0, subject);
  return warning;
}

void write_board_file(const std::string& path, const Game& game, const BoardFileOptions& options) {
  if ((options.format ? *options.format : board_format(path)) == BoardFormat::saved_game)
    return save_game(game, path, options.threads);
  write_board_view(path, game, options);
}

void write_board_view(const std::string& path, const BoardView& board, const BoardFileOptions& options) {
  const BoardFormat format = options.format ? *options.format : board_format(path);
  check_board_file(path, board.scenario(), options.picture, format);
  if (pattern_format_of(format)) return write_pattern_file(path, format, board, options.one_of_many);
  if (format == BoardFormat::npy) return write_npy(board, path);
  if (format == BoardFormat::vti) return write_vti(board, path);
  if (format == BoardFormat::saved_game) throw std::logic_error("a view of a board cannot be saved as a game");
  PictureOptions picture = options.picture;
  picture.camera.azimuth += picture.spin * static_cast<double>(options.frame);
  write_picture(board, path, extension_of(format), picture, options.before);
}

}  // namespace vida
