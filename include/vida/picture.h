// A board as a picture, with caption and legend. vida/picture_files.h turns pictures into files.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "vida/board.h"
#include "vida/cells.h"
#include "vida/error.h"
#include "vida/game.h"
#include "vida/image.h"
#include "vida/palette.h"

#pragma GCC visibility push(default)
namespace vida {

enum class View : std::uint8_t {
  automatic,  ///< `planes`, or `sections` where they would be too many to read.
  planes,
  plane,
  cube,
  both,      ///< The cube beside the planes; `sections` where they would be too many to read.
  sections,  ///< The cube, a cut across each axis, and the density seen along each.
};

/// In degrees. At 0, 0 the camera faces plane 1, with row 1 at the top and column 1 on the left.
struct Camera {
  double azimuth = 35;    ///< Around the board, to the right. Any value.
  double elevation = 25;  ///< Above it, -90 to 90.
};

/// The part of the cube that is left out to show its inside: the top right front eighth, the top right quarter
/// or the front half.
enum class Cut : std::uint8_t { none, corner, wedge, half };

/// `changes` marks the cells that were born in the last turn and those that died in it.
enum class Mark : std::uint8_t { none, changes };

constexpr int kMaxScale = 256;
constexpr int kMinImageSize = 64;
constexpr int kMaxImageSize = 8192;
constexpr int kMaxFramesPerSecond = 50;
constexpr int kMaxOrbit = 3600;

struct PictureOptions {
  View view = View::automatic;
  std::int64_t plane = 0;           ///< Of View::plane.
  std::optional<int> scale{};       ///< Pixels along a cell's side in the planes; chosen to suit the board if left out.
  std::optional<int> image_size{};  ///< The side of the cube's picture, and the most that the planes take, in pixels.
  Camera camera{};
  Cut cut = Cut::none;
  Theme theme = Theme::dark;
  bool caption = true;  ///< Without it there is no headline and no legend either.
  Mark mark = Mark::none;
  /// All that is drawn; with 0 planes, its rows and columns in every plane. See vida/framing.h for the default.
  std::optional<Box> region{};
  bool follow = false;  ///< Keeps the cells in the middle. A region then gives only the size.

  // For animations and series.
  double spin = 0;  ///< Degrees added to the azimuth with each frame.
  int orbit = 0;    ///< If above 0, a GIF has that many frames of one board, and the camera goes once around it.
  std::uint64_t from_turn = 0;  ///< Earlier turns get no frame.
  int frames_per_second = 10;

  int threads = 0;  ///< As in GameOptions.
};

/// Throws the SettingError that draw_picture would: a value out of range, a plane or a region off the board, or an
/// absurdly large image. Its key is the option to change, such as "image_size". It draws nothing: call it before a run.
void check_picture(const Scenario& scenario, const PictureOptions& options);

/// Takes time that follows the pixels, on a board without edges of any size. `frame` counts from 0, for the spin.
/// Changes are marked only with `before`, the board one turn earlier, and portals' copies only if the game
/// remembers them. The boards are read from the calling thread.
Image draw_picture(const BoardView& board, const PictureOptions& options = {}, std::uint64_t frame = 0,
                   const BoardView* before = nullptr);

/// The pictures of one game's turns, all of one size, for an animation or a series. Far quicker than draw_picture on
/// each, as it draws again only what moves. Without edges, the view moves or widens when the cells leave it.
class Film {
 public:
  explicit Film(const PictureOptions& options);
  Film(Film&& other) noexcept;
  Film& operator=(Film&& other) noexcept;
  ~Film();

  /// Before the first picture: plays a copy of a game without edges, so that one view holds every `every`th turn up to
  /// `last_turn`. It stops early if that is much work, or when `stop` says so. With edges it does nothing.
  void look_ahead(const Game& game, std::uint64_t last_turn, std::uint64_t every = 1,
                  const std::function<bool()>& stop = {});

  /// As draw_picture. The image lasts until the next call.
  const Image& draw(const BoardView& board, const BoardView* before = nullptr);

 private:
  class Reel;
  std::unique_ptr<Reel> reel_;
};

/// An object on a sheet, with two lines under it, such as its name and its count.
struct SheetEntry {
  Cells cells;
  std::string name;
  std::string note;
};

/// The objects in a grid, in their order: as cubes if `in_3d`, else as planes. It draws the first 400 and says how
/// many it left out. Of the options it uses the theme, the caption (which is `title`), the camera and the image size.
Image draw_sheet(const std::vector<SheetEntry>& entries, const std::string& title, bool in_3d,
                 const PictureOptions& options = {});

}  // namespace vida
#pragma GCC visibility pop
