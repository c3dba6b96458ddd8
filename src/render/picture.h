// A board as a finished picture, with caption and legend, and the options that choose it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "render/board_part.h"
#include "render/cube/cube.h"
#include "render/image.h"
#include "text/translate.h"
#include "vida/game.h"

namespace vida {

/// `both` is the cube beside the planes, and the planes alone on a flat board: the default of `play`.
enum class View : std::uint8_t { planes, plane, cube, both };

constexpr int kMaxScale = 256;
constexpr int kMinImageSize = 64;
constexpr int kMaxImageSize = 8192;

struct PictureOptions {
  View view = View::planes;
  std::int64_t plane = 0;         ///< Of View::plane, from 0.
  std::optional<int> scale;       ///< Pixels along a cell's side in the planes; chosen to suit the board if left out.
  std::optional<int> image_size;  ///< The side of the cube's picture, and the most that the planes take, in pixels.
  std::optional<BoardPart> part;  ///< All that is drawn; the whole board if left out.
  Camera camera;
  Cut cut = Cut::none;
  double spin = 0;  ///< Degrees added to the azimuth with each frame.
  int frames_per_second = 10;
  int threads = 0;  ///< As in GameOptions.
};

/// The options' part or else the whole board, and only the plane of View::plane.
BoardPart shown_part(Shape board, const PictureOptions& options);

struct PictureFlag {
  std::string_view name;
  std::string_view value;  ///< For --help, as is `help`; give both to tr.
  std::string_view help;
};

/// Each takes one value, for set_picture_option.
constexpr std::array<PictureFlag, 7> kPictureFlags{{
    {"--view", translatable("VIEW"), translatable("What pictures show: planes, plane=K, cube or both")},
    {"--scale", translatable("PIXELS"), translatable("The side of a cell in the planes")},
    {"--image-size", translatable("PIXELS"), translatable("The side of the cube, and the most that the planes take")},
    {"--angle", translatable("AROUND,ABOVE"), translatable("The cube's camera, in degrees (35,25 by default)")},
    {"--cut", translatable("PART"), translatable("Opens the cube: corner, wedge, half or none")},
    {"--spin", translatable("DEGREES"), translatable("Turns the cube this much with each frame")},
    {"--fps", translatable("FRAMES"), translatable("Frames per second of a GIF (10 by default)")},
}};

/// Applies one of kPictureFlags, such as ("--view", "plane=3"). Throws InputError for a wrong value.
void set_picture_option(PictureOptions& options, std::string_view flag, std::string_view value);

/// Throws the InputError that draw_picture would: a plane off the board, or an absurdly large image, with the option
/// that mends it. Draws nothing, so call it before a run.
void check_picture(const Scenario& scenario, const PictureOptions& options);

/// The size depends only on the scenario, the options and the language, never on the turn. `frame` counts the
/// pictures of a series from 0, for the spin. Rows are read from the calling thread in ascending order: once, twice
/// for View::both, and only the plane's for View::plane. Portals' copies are marked if the game remembers them.
Image draw_picture(const BoardView& board, const PictureOptions& options, std::uint64_t frame = 0);

}  // namespace vida
