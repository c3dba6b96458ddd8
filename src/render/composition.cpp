#include "render/composition.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "render/cube/cube_scene.h"
#include "render/lettering/font.h"
#include "render/planes/planes.h"
#include "render/planes/sections.h"
#include "render/reading.h"
#include "text/translate.h"

namespace vida {
namespace {

constexpr std::int64_t kMaxPictureSide = 32'000;  // Many viewers stop at 32,767.
constexpr std::int64_t kMaxPicturePixels = 100'000'000;
constexpr int kLeastCaptionedWidth = 420;
constexpr int kDefaultCubeSide = 1024;
constexpr int kThumbnailSide = 300;  // Below it there is room for the headline alone.
constexpr int kSceneGap = 16;

/// Many planes of many cells are thumbnails that tell nothing. Sections of a thin board would tell no more.
bool planes_are_too_many(Shape shape) {
  const auto [shortest, longest] = std::minmax({shape.rows, shape.columns, shape.planes});
  return shape.planes > 12 && shape.cells() > 14'000 && longest / 8 <= shortest;
}

/// With a scale alone, a cell's edge takes about that many pixels.
std::int64_t cube_picture_side(Shape shape, const PictureOptions& options) {
  if (options.image_size || !options.scale) return options.image_size.value_or(kDefaultCubeSide);
  const double side = *options.scale * std::hypot(shape.rows, shape.columns, shape.planes);
  return static_cast<std::int64_t>(std::clamp<double>(side, kLeastCaptionedWidth, 1e15));
}

/// What of the board the picture leaves out.
void add_view_facts(Notes& facts, const Scenario& scenario, const PictureOptions& options, View view,
                    const Box& shown) {
  // In the order of Cut.
  constexpr std::array<std::string_view, 4> kCutLabels{
      "", translatable("corner cut away"), translatable("wedge cut away"), translatable("front half cut away")};
  const bool flat = scenario.shape.flat();
  if (options.region || options.follow || scenario.edges == Edges::none) {
    facts.add(tr("showing rows {}", span_text(scenario, shown, kRowAxis)));
    facts.add(tr("columns {}", span_text(scenario, shown, kColumnAxis)));
    if (!flat && view != View::plane) facts.add(tr("planes {}", span_text(scenario, shown, kPlaneAxis)));
  }
  if (view != View::planes && view != View::plane && options.cut != Cut::none && (options.cut != Cut::half || !flat)) {
    facts.add(tr(kCutLabels[static_cast<std::size_t>(options.cut)]));
  }
}

}  // namespace

void Painted::wipe(Image& image, const Image& backdrop) {
  if (areas_.size() == kMostAreas) areas_ = {{0, 0, image.width(), image.height()}};
  for (const Rectangle area : areas_) {
    const int left = std::max(area.x, 0);
    const int width = std::min(area.x + area.width, image.width()) - left;
    for (int y = std::max(area.y, 0); y < std::min(area.y + area.height, image.height()) && width > 0; ++y) {
      std::copy_n(&backdrop.at(left, y), width, &image.at(left, y));
    }
  }
  areas_.clear();
}

View chosen_view(const Scenario& scenario, const PictureOptions& options, const Box& shown) {
  const View view = options.view;
  if (view == View::planes || view == View::plane || view == View::cube) return view;
  if (options.orbit > 0 && (view == View::automatic || scenario.shape.flat())) return View::cube;
  if (scenario.shape.flat()) return View::planes;
  if (view == View::sections || (!options.scale && planes_are_too_many(shown.shape))) return View::sections;
  return view == View::both ? View::both : View::planes;
}

Composition::Composition(const Scenario& scenario, const PictureOptions& options, View view, const Box& shown,
                         std::optional<Extent> canvas)
    : scenario_(scenario), options_(options) {
  if (view == View::cube && !canvas) {
    extent_.width = extent_.height = cube_picture_side(shown.shape, options);
    if (extent_.width > kMaxImageSize) return;
    canvas = extent_;
  }
  add_scenes(view, shown, canvas);
  if (!canvas) {
    const Extent scenes = scenes_extent();
    if (std::max(scenes.width, scenes.height) > kMaxPictureSide) {
      extent_ = scenes;
      return;
    }
    const std::int64_t width = std::max<std::int64_t>(scenes.width, options.caption ? kLeastCaptionedWidth : 0);
    add_notes(view, shown, width);
    extent_.width = width + std::int64_t{2} * margin_;
    extent_.height = above() + scenes.height + below();
    return;
  }
  // The legend depends on the scenes' scale, and their room on the legend, so the two are settled in turn.
  extent_ = *canvas;
  for (int round = 0; round < 3; ++round) {
    add_notes(view, shown, extent_.width);
    const Extent room{text_room(), std::max<std::int64_t>(extent_.height - above() - below(), 1)};
    if (round > 0 && scenes_extent().height <= room.height) break;
    add_scenes(view, shown, room);
  }
}

void Composition::add_scenes(View view, const Box& shown, std::optional<Extent> room) {
  scenes_.clear();
  if (view == View::cube) {
    scenes_.push_back(std::make_unique<CubeScene>(scenario_, options_, shown, room.value_or(extent_), true));
  } else if (view == View::sections) {
    scenes_.push_back(std::make_unique<SectionsScene>(scenario_, options_, shown, room));
  } else {
    const bool with_cube = view == View::both;
    std::int64_t cube_side = room && with_cube ? std::min(room->height, room->width * 2 / 5) : 0;
    if (room && with_cube) room->width -= cube_side + kSceneGap;
    auto planes = std::make_unique<PlanesScene>(scenario_, options_, shown, room);
    if (!room) cube_side = options_.image_size.value_or(std::clamp<std::int64_t>(planes->extent().height, 440, 560));
    if (with_cube)
      scenes_.push_back(std::make_unique<CubeScene>(scenario_, options_, shown, Extent{cube_side, cube_side}, false));
    scenes_.push_back(std::move(planes));
  }
}

void Composition::add_notes(View view, const Box& shown, std::int64_t width) {
  if (!options_.caption) {
    margin_ = scenario_.shape.flat() || view == View::cube ? 0 : 6;
    return;
  }
  const float text_size = std::clamp(std::floor(static_cast<float>(width + 400) / 260) / 4, 1.0F, 8.0F);
  const bool thumbnail = width < kThumbnailSide;
  headline_size_ = thumbnail ? 1 : std::max(2.0F, text_size * 1.75F);
  margin_ = thumbnail ? 4 : 8 + static_cast<int>(8 * text_size);
  facts_ = legend_ = Notes(text_size, palette_of(options_.theme).faint_text);
  if (thumbnail) return;
  for (std::string& fact : game_facts(scenario_)) facts_.add(std::move(fact));
  add_view_facts(facts_, scenario_, options_, view, shown);
  for (const std::unique_ptr<Scene>& scene : scenes_) scene->add_legend(legend_);
}

Extent Composition::scenes_extent() const {
  Extent all{-kSceneGap, 0};
  for (const std::unique_ptr<Scene>& scene : scenes_) {
    all = {all.width + kSceneGap + scene->extent().width, std::max(all.height, scene->extent().height)};
  }
  return all;
}

int Composition::text_room() const { return static_cast<int>(extent_.width) - 2 * margin_; }

int Composition::above() const {
  return margin_ + (options_.caption ? line_height(headline_size_) + facts_.height(text_room()) + margin_ / 2 : 0);
}

int Composition::below() const {
  const int legend = legend_.height(text_room());
  return margin_ + (legend > 0 ? legend + margin_ : 0);
}

bool Composition::too_large() const {
  return scenes_.empty() || std::max(extent_.width, extent_.height) > kMaxPictureSide ||
         extent_.width * extent_.height > kMaxPicturePixels;
}

template <class Visit>
void Composition::for_each_scene(Visit visit) const {
  const Extent all = scenes_extent();
  if (all.width > extent_.width || all.height > extent_.height) return;  // A canvas of a few pixels.
  std::int64_t x = (extent_.width - all.width) / 2;
  for (const std::unique_ptr<Scene>& scene : scenes_) {
    const Extent own = scene->extent();
    const std::int64_t y = (extent_.height + above() - below() - own.height) / 2;
    visit(*scene, static_cast<int>(x), static_cast<int>(std::clamp<std::int64_t>(y, 0, extent_.height - own.height)));
    x += own.width + kSceneGap;
  }
}

Image Composition::backdrop() const {
  Image image(static_cast<int>(extent_.width), static_cast<int>(extent_.height), palette_of(options_.theme).page);
  facts_.draw(image, margin_, margin_ + line_height(headline_size_), text_room());
  legend_.draw(image, margin_, image.height() - margin_ - legend_.height(text_room()), text_room());
  for_each_scene([&](const Scene& scene, int x, int y) { scene.draw_backdrop(image, x, y); });
  return image;
}

void Composition::paint(Image& image, const Moment& moment, Painted& painted) {
  for_each_scene([&](Scene& scene, int x, int y) { scene.paint(image, x, y, moment, painted); });
  if (!options_.caption) return;
  const Rectangle line{margin_, margin_, text_room(), line_height(headline_size_)};
  draw_headline(image, line, moment.board, headline_size_, palette_of(options_.theme).text);
  painted.add({0, line.y, image.width(), line.height});
}

}  // namespace vida
