#include "vida/picture.h"

#include <algorithm>
#include <cmath>

#include "render/composition.h"
#include "render/framing.h"
#include "render/reading.h"
#include "text/numbers.h"
#include "text/translate.h"

namespace vida {
namespace {

void check_range(const char* key, std::optional<int> value, int low, int high) {
  if (value && (*value < low || *value > high)) throw SettingError(key, tr("it must be from {} to {}", low, high));
}

void check_values(const PictureOptions& options) {
  check_range("scale", options.scale, 1, kMaxScale);
  check_range("image_size", options.image_size, kMinImageSize, kMaxImageSize);
  check_range("orbit", options.orbit, 0, kMaxOrbit);
  check_range("frames_per_second", options.frames_per_second, 1, kMaxFramesPerSecond);
  if (!std::isfinite(options.camera.azimuth) || !(std::abs(options.camera.elevation) <= 90)) {
    throw SettingError("camera", tr("it must be from {} to {} degrees above the board", -90, 90));
  }
  if (!(std::abs(options.spin) <= 360)) throw SettingError("spin", tr("it must be from {} to {}", -360, 360));
  if (options.orbit > 0 && (options.view == View::planes || options.view == View::plane)) {
    throw SettingError("orbit", tr("the camera goes around the cube, which this view does not show"));
  }
}

void check_places(const Scenario& scenario, const PictureOptions& options) {
  const Box space = scenario.space();
  if (options.view == View::plane && (options.plane < space.corner.plane || options.plane > space.last().plane)) {
    const std::uint64_t number = static_cast<std::uint64_t>(options.plane) + 1;
    throw SettingError("plane",
                       tr_n("plane {0} is off the board, which is flat; use plane 1",
                            "plane {0} is off the board, whose planes are counted from {1} to {2}", space.shape.planes,
                            static_cast<std::int64_t>(number), space.corner.plane + 1, space.last().plane + 1));
  }
  if (!options.region) return;
  Box region = *options.region;
  if (region.shape.planes == 0)
    region = {{region.corner.row, region.corner.column, 0}, {region.shape.rows, region.shape.columns, 1}};
  if (region.empty()) throw SettingError("region", tr("it holds no cells"));
  for (const BoardAxis& axis : kBoardAxes) {
    const std::int64_t first = region.corner.*axis.place;
    const std::int64_t last = space.last().*axis.place;
    if (options.follow ||
        (first >= space.corner.*axis.place && first <= last && region.shape.*axis.side - 1 <= last - first))
      continue;
    throw SettingError("region", scenario.edges == Edges::none && axis.place != &Position::plane
                                     ? tr("it reaches beyond the farthest position")
                                     : tr("it reaches off the board, which is {}", shape_text(scenario.shape)));
  }
}

void check_extent(const Scenario& scenario, const PictureOptions& options, const Box& shown) {
  const View view = chosen_view(scenario, options, shown);
  const Composition composition(scenario, options, view, shown);
  if (!composition.too_large()) return;
  const std::string size = tr("the picture would be {} by {} pixels, which is too large",
                              grouped(composition.extent().width), grouped(composition.extent().height));
  if (!options.scale) throw SettingError("image_size", size);
  for (PictureOptions smaller = options; smaller.scale > 1;) {
    smaller.scale = smaller.scale.value_or(1) - 1;
    if (Composition(scenario, smaller, view, shown).too_large()) continue;
    throw SettingError("scale", tr("{}; use {} or less", size, smaller.scale.value_or(1)));
  }
  throw SettingError("scale", tr("{}; leave it out, and the board is scaled down to fit", size));
}

/// How far the cells spread is known only after a run, which must not then be lost to its picture's scale.
PictureOptions drawable(const Scenario& scenario, PictureOptions options, const Box& shown) {
  if (options.orbit > 0) options.spin = 360.0 / options.orbit;
  const auto too_large = [&] {
    return Composition(scenario, options, chosen_view(scenario, options, shown), shown).too_large();
  };
  if (options.scale && too_large()) options.scale.reset();
  if (options.image_size && too_large()) options.image_size.reset();
  return options;
}

Moment moment_of(const BoardView& board, const BoardView* before, const PictureOptions& options, std::uint64_t frame) {
  return {board, options.mark == Mark::changes ? before : nullptr, frame};
}

}  // namespace

void check_picture(const Scenario& scenario, const PictureOptions& options) {
  check_values(options);
  check_places(scenario, options);
  if (const std::optional<Box> shown = settled_box(scenario, options)) check_extent(scenario, options, *shown);
}

Image draw_picture(const BoardView& board, const PictureOptions& options, std::uint64_t frame,
                   const BoardView* before) {
  const Scenario& scenario = board.scenario();
  check_picture(scenario, options);
  const Box shown = shown_box(board, options);
  const PictureOptions used = drawable(scenario, options, shown);
  Composition composition(scenario, used, chosen_view(scenario, used, shown), shown);
  Image image = composition.backdrop();
  Painted painted;
  composition.paint(image, moment_of(board, before, used, frame), painted);
  return image;
}

class Film::Reel {
 public:
  explicit Reel(const PictureOptions& options) : tracker(options), options_(options) {}

  const Image& draw(const BoardView& board, const BoardView* before) {
    const bool new_game = !composition_ || board.scenario() != scenario_;
    if (new_game) check_picture(board.scenario(), options_);
    const Box shown = tracker.next(board);
    if (new_game) scenario_ = board.scenario();
    if (new_game || shown != shown_) {
      compose(shown);
    } else {
      painted_.wipe(image_, backdrop_);
    }
    composition_->paint(image_, moment_of(board, before, options_, frames_++), painted_);
    return image_;
  }

  Tracker tracker;

 private:
  /// The first picture settles the view and the size.
  void compose(const Box& shown) {
    std::optional<Extent> canvas;
    if (frames_ == 0) {
      options_ = drawable(scenario_, options_, shown);
      view_ = chosen_view(scenario_, options_, shown);
    } else {
      canvas = Extent{image_.width(), image_.height()};
    }
    // A box that has only moved keeps the first one's scale wherever its numbers leave room for that.
    composition_ = std::make_unique<Composition>(scenario_, options_, view_, shown);
    if (canvas && composition_->extent() != *canvas) {
      composition_ = std::make_unique<Composition>(scenario_, options_, view_, shown, canvas);
    }
    shown_ = shown;
    image_ = backdrop_ = composition_->backdrop();
    painted_ = {};
  }

  PictureOptions options_;
  Scenario scenario_;
  View view_ = View::planes;
  Box shown_;
  std::unique_ptr<Composition> composition_;
  Image backdrop_;
  Image image_;
  Painted painted_;
  std::uint64_t frames_ = 0;
};

Film::Film(const PictureOptions& options) : reel_(std::make_unique<Reel>(options)) {}
Film::Film(Film&& other) noexcept = default;
Film& Film::operator=(Film&& other) noexcept = default;
Film::~Film() = default;

void Film::look_ahead(const Game& game, std::uint64_t last_turn, std::uint64_t every,
                      const std::function<bool()>& stop) {
  reel_->tracker.look_ahead(game, last_turn, std::max<std::uint64_t>(every, 1), stop);
}

const Image& Film::draw(const BoardView& board, const BoardView* before) { return reel_->draw(board, before); }

}  // namespace vida
