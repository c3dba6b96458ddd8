// Pictures, meshes and animations.
#include <algorithm>

#include "binding.h"
#include "vida/picture.h"
#include "vida/picture_files.h"

namespace binding {
namespace {

/// From a `vida._pictures.Options`.
vida::PictureOptions picture_options_of(const py::handle& given) {
  const auto number = [&](const char* name) { return given.attr(name).cast<int>(); };
  const auto angle = given.attr("angle").cast<std::optional<std::array<double, 2>>>();
  const auto region = given.attr("region").cast<std::optional<std::array<Triple, 2>>>();
  vida::PictureOptions options;
  options.view = static_cast<vida::View>(number("view"));
  options.plane = given.attr("plane").cast<std::int64_t>();
  options.scale = given.attr("scale").cast<std::optional<int>>();
  options.image_size = given.attr("image_size").cast<std::optional<int>>();
  if (angle) options.camera = {(*angle)[0], (*angle)[1]};
  options.cut = static_cast<vida::Cut>(number("cut"));
  options.theme = static_cast<vida::Theme>(number("theme"));
  options.caption = number("caption") != 0;
  options.mark = static_cast<vida::Mark>(number("mark"));
  if (region) options.region = vida::Box::between(position_of((*region)[0]), position_of((*region)[1]));
  options.follow = number("follow") != 0;
  options.spin = given.attr("spin").cast<double>();
  options.orbit = number("orbit");
  options.frames_per_second = number("fps");
  options.threads = number("threads");
  return options;
}

template <class Draw>
void drawing(const py::handle& given, Draw draw) {
  const vida::PictureOptions options = picture_options_of(given);
  without_gil([&](Interrupts& interrupts) { draw(options, interrupts); });
}

void save_picture(Held& held, const std::string& path, const py::object& given) {
  const Use use(held, Use::reading);
  drawing(given,
          [&](const vida::PictureOptions& options, Interrupts&) { vida::save_picture(held.game, path, options); });
}

py::tuple draw(Held& held, const py::object& given, bool as_png) {
  const Use use(held, Use::reading);
  vida::Image image;
  std::string bytes;
  drawing(given, [&](const vida::PictureOptions& options, Interrupts&) {
    image = vida::draw_picture(held.game, options);
    const auto pixels = image.pixels();
    bytes =
        as_png ? vida::to_png(image) : std::string(reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes());
  });
  return py::make_tuple(image.height(), image.width(), py::bytes(bytes));
}

void animate(Held& held, const std::string& path, std::uint64_t turns, std::uint64_t every, const py::object& given) {
  const Use game(held, Use::writing);
  drawing(given, [&](const vida::PictureOptions& options, Interrupts& interrupts) {
    vida::check_picture(game->scenario(), options);
    const std::uint64_t last = game->figures().turn + turns;
    const vida::Stop stop{.asked = [&](std::uint64_t) { return interrupts(); }};
    vida::GifWriter gif(path, options.frames_per_second);
    vida::Film film(options);
    film.look_ahead(held.game, last, every, [&] { return interrupts(); });
    gif.add(film.draw(held.game));
    while (game->figures().turn < last && !interrupts()) {
      const std::uint64_t stretch = std::min(last - game->figures().turn, every - game->figures().turn % every);
      std::optional<vida::Game> before;
      if (options.mark == vida::Mark::changes) {
        game->advance_until(stretch - 1, stop);
        before = game->clone();
      }
      game->advance_until(before ? 1 : stretch, stop);
      gif.add(film.draw(held.game, before ? &*before : nullptr));
    }
    gif.finish();
  });
}

}  // namespace

void bind_pictures(py::class_<Held>& game) {
  game.def("save_picture", save_picture).def("draw", draw).def("animate", animate);
}

}  // namespace binding
