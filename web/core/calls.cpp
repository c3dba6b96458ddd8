// The core's door for the worker: a call comes in as JSON, and its answer goes out as JSON and perhaps bytes.
// Calls, in web/src/protocol.ts, lists them.
#include <emscripten.h>

#include <array>
#include <memory>
#include <new>
#include <stdexcept>

#include "reports.h"
#include "scenes.h"
#include "session.h"
#include "vida/language.h"
#include "vida/picture.h"

namespace vida::web {
namespace {

constexpr int kThumbnailSide = 160;
constexpr std::uint64_t kThumbnailTurn = 12;

class Core {
 public:
  /// Leaves the answer's bytes, if it has any, in `bytes`.
  Json answer(const std::string& name, const Json& request, Bytes& bytes) {
    if (name == "speak") {
      set_language(request.at("language") == "es" ? Language::spanish : Language::english);
      return catalogue_report();
    }
    if (name == "paint") {
      theme_ = request.at("theme") == "light" ? Theme::light : Theme::dark;
      return palette_report(palette_of(theme_));
    }
    if (name == "thumbnail") return thumbnail(request.at("preset"), bytes);
    if (name == "stamp") return {{"cells", stamp_cells(request.at("pattern"), request.at("quarters"))}};
    if (name == "open") session_ = std::make_unique<Session>(request);

    if (!session_) throw std::logic_error(name);
    if (name == "open" || name == "describe") return game_report(*session_);
    if (name == "explain") return explanation_report(*session_, request.at("at"));
    if (name == "look") return look(request, bytes);
    if (name == "write") return write(request.at("format"), bytes);
    change(name, request);
    return status_report(*session_);
  }

 private:
  void change(const std::string& name, const Json& request) {
    const std::uint64_t turn = session_->game().figures().turn;
    if (name == "advance") {
      session_->advance(count_in(request.at("turns")), std::chrono::milliseconds(request.at("milliseconds").get<int>()),
                        request.at("untilFrozen"));
    }
    if (name == "back" && turn > 0) session_->go_back_to(turn - 1);
    if (name == "restart") session_->go_back_to(0);
    if (name == "edit") session_->draw(request.at("edit"), request.at("continues"));
    if (name == "undo") session_->undo();
  }

  Json look(const Json& request, Bytes& bytes) {
    const Game* before = request.at("changes") == true && request.at("side") == 1 ? session_->previous() : nullptr;
    const Sight sight{session_->game(), palette_of(theme_), request.at("box"), request.at("side"), before};
    bytes = request.at("kind") == "cube" ? cube_scene(sight) : plane_scene(sight);
    return {{"bytes", true}};
  }

  Json write(const std::string& what, Bytes& bytes) const {
    const Game& game = session_->game();
    Json answer{{"bytes", true}, {"extension", "toml"}, {"warnings", Json::array()}};
    std::string text;
    if (what == "scenario") {
      text = scenario_text(session_->scenario_as_drawn());
    } else {
      const bool flat = game.scenario().shape.flat();
      const auto format = what == "cells" ? PatternFormat::csv : flat ? PatternFormat::rle : PatternFormat::rle3;
      answer["extension"] = what == "cells" ? "csv" : flat ? "rle" : "rle3";
      if (const auto warning = check_pattern_format(format, game.scenario())) answer["warnings"].push_back(*warning);
      text = pattern_text(format, game);
    }
    bytes.assign(text.begin(), text.end());
    return answer;
  }

  Json thumbnail(const std::string& preset, Bytes& bytes) const {
    SetupRequest request;
    request.preset = preset;
    Game game = start_game(read_setup(request));
    game.advance(kThumbnailTurn);
    PictureOptions options;
    options.view = game.scenario().shape.flat() ? View::planes : View::cube;
    options.image_size = kThumbnailSide;
    options.caption = false;
    options.theme = theme_;
    const Image image = draw_picture(game, options);
    for (const Colour pixel : image.pixels()) bytes.insert(bytes.end(), {pixel.red, pixel.green, pixel.blue, 255});
    return {{"bytes", true}, {"width", image.width()}, {"height", image.height()}};
  }

  std::unique_ptr<Session> session_;
  Theme theme_ = Theme::dark;
};

Core core;
std::string request_text;
/// The reply's JSON, and its bytes.
std::array<Bytes, 2> outputs;

Json reply() {
  const auto failure = [](const char* message, const std::string& key) {
    return Json{{"failure", {{"message", message}, {"key", key}}}};
  };
  try {
    const Json call = Json::parse(request_text);
    return {{"answer", core.answer(call.at("name"), call.at("request"), outputs[1])}};
  } catch (const SettingError& error) {
    return failure(error.what(), error.key);
  } catch (const std::bad_alloc& error) {
    return failure(error.what(), "memory");
  } catch (const std::exception& error) {
    return failure(error.what(), "");
  }
}

}  // namespace

extern "C" {

/// Where to write a call of that many bytes.
EMSCRIPTEN_KEEPALIVE char* vida_request(std::size_t size) {
  request_text.resize(size);
  return request_text.data();
}

EMSCRIPTEN_KEEPALIVE void vida_call() {
  outputs[1].clear();
  const std::string text = reply().dump(-1, ' ', false, Json::error_handler_t::replace);
  outputs[0].assign(text.begin(), text.end());
}

EMSCRIPTEN_KEEPALIVE const std::uint8_t* vida_output(std::size_t which) { return outputs[which].data(); }
EMSCRIPTEN_KEEPALIVE std::size_t vida_output_size(std::size_t which) { return outputs[which].size(); }
}

}  // namespace vida::web
