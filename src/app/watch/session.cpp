#include "app/watch/session.h"

#include <algorithm>
#include <utility>

#include "app/watch/help.h"
#include "app/watch/watch.h"
#include "model/seed.h"
#include "text/translate.h"

namespace vida {
namespace {

constexpr std::chrono::seconds kNoteLifetime{5};
constexpr double kSpinDegreesPerSecond = 15;
constexpr double kArrowDegrees = 10;

struct Brush {
  std::optional<Genes> genes;
  std::string_view message;
};

constexpr std::array<Brush, 8> kBrushes{{
    {std::nullopt, translatable("Drawn cells get random genes")},
    {Genes{255, 0, 0}, translatable("Drawn cells are red: genes 255, 0, 0")},
    {Genes{0, 255, 0}, translatable("Drawn cells are green: genes 0, 255, 0")},
    {Genes{0, 0, 255}, translatable("Drawn cells are blue: genes 0, 0, 255")},
    {Genes{255, 255, 0}, translatable("Drawn cells are yellow: genes 255, 255, 0")},
    {Genes{0, 255, 255}, translatable("Drawn cells are cyan: genes 0, 255, 255")},
    {Genes{255, 0, 255}, translatable("Drawn cells are magenta: genes 255, 0, 255")},
    {Genes{255, 255, 255}, translatable("Drawn cells are white: genes 255, 255, 255")},
}};

}  // namespace

WatchSession::WatchSession(const Options& options, const WatchStart& start, const Scenario& scenario, WatchView view,
                           GameThread& game_thread)
    : options_(options),
      keeps_seed_(start.saved),
      in_text_game_(start.in_text_game),
      scenario_(std::make_shared<const Scenario>(scenario)),
      view_(view),
      game_thread_(game_thread),
      speed_level_(start.speed_level) {
  game_thread_.set_speed(speed());
  tell(start.notice);
}

void WatchSession::handle(const Keystroke& keystroke) {
  if (quitting_) return;
  if (keystroke.key != Key::motion && keystroke.key != Key::release) notice_ = {};
  if (keystroke.key != Key::motion && keystroke.character != run_->key)
    run_ = std::make_shared<KeyRun>(KeyRun{keystroke.character});
  if (help_line_) {
    on_help_key(keystroke);
  } else if (picker_) {
    on_picker_key(keystroke);
  } else if (keystroke.of_mouse()) {
    on_mouse(keystroke);
  } else if (keystroke.character == 'q' || keystroke.character == 'Q') {
    quit();
  } else {
    on_key(keystroke);
  }
}

void WatchSession::tell(Notice notice) {
  if (notice.kind == Notice::Kind::saved || notice.kind == Notice::Kind::not_saved) log_.push_back(notice.text);
  if (notice.kind == Notice::Kind::not_saved) quitting_ = false;
  notice_ = std::move(notice);
  notice_time_ = WatchClock::now();
}

GameStatus WatchSession::update() {
  GameStatus status = game_thread_.status();
  if (status.frame) scenario_ = status.frame->scenario;
  // Only a turn moves the view, so that it keeps still under the pen.
  if (status.frame && std::exchange(followed_turn_, status.frame->figures.turn) != status.frame->figures.turn &&
      !pen_ && !drag_)
    view_.follow(status.frame->cells);
  game_thread_.look(view_.frame_request(), view_.cursor());
  for (Notice& notice : game_thread_.take_notices()) tell(std::move(notice));
  finished_ = quitting_ && status.saves_pending == 0;

  const WatchClock::time_point now = WatchClock::now();
  const std::chrono::duration<double> passed = now - std::exchange(last_update_, now);
  if (cube_is_turning()) view_.turn_cube(kSpinDegreesPerSecond * std::min(passed.count(), 0.2), 0);
  if (notice_.kind == Notice::Kind::note && now - notice_time_ > kNoteLifetime) notice_ = {};
  return status;
}

bool WatchSession::cube_is_turning() const {
  // Beside a paused plane it keeps still, so as not to distract from drawing.
  const bool in_focus = view_.kind() == View::cube || (view_.kind() == View::both && game_thread_.playing());
  return in_focus && view_.cube().spinning && !help_line_ && !picker_ && !(drag_ && drag_->kind == Drag::Kind::turn);
}

void WatchSession::on_help_key(const Keystroke& keystroke) {
  const auto scroll = [this](int lines) {
    help_line_ = std::clamp(*help_line_ + lines, 0, help_lines_hidden(view_.size().columns, view_.size().rows));
  };
  switch (keystroke.key) {
    case Key::up:
    case Key::wheel_up: return scroll(-1);
    case Key::down:
    case Key::wheel_down: return scroll(1);
    case Key::page_up: return scroll(-view_.size().rows / 2);
    case Key::page_down: return scroll(view_.size().rows / 2);
    case Key::motion:
    case Key::release: return;
    default: help_line_.reset();
  }
}

void WatchSession::on_picker_key(const Keystroke& keystroke) {
  const Picker::Progress progress = picker_->handle(keystroke);
  if (progress == Picker::Progress::open) return;
  try {
    if (progress == Picker::Progress::chosen && picker_->topic() == Picker::Topic::rule) {
      change_rule(picker_->choice());
    } else if (progress == Picker::Progress::chosen) {
      const Position middle = view_.cursor_shown() ? view_.cursor() : view_.viewport().middle();
      game_thread_.queue(pattern_task(picker_->choice(), middle, kBrushes[brush_].genes));
    }
    picker_.reset();
  } catch (const InputError& error) {
    picker_->refuse(error.what());
  }
}

void WatchSession::on_key(const Keystroke& keystroke) {
  switch (keystroke.key) {
    case Key::up: return on_arrow(0, -1, keystroke.modified);
    case Key::down: return on_arrow(0, 1, keystroke.modified);
    case Key::left: return on_arrow(-1, 0, keystroke.modified);
    case Key::right: return on_arrow(1, 0, keystroke.modified);
    case Key::page_up: return change_plane(-1);
    case Key::page_down: return change_plane(1);
    case Key::home: return on_character('f');
    case Key::enter: return draw_at_cursor(std::nullopt);
    case Key::erase: return draw_at_cursor(false);
    case Key::escape:
      if (!std::exchange(pen_, nullptr)) view_.hide_cursor();
      return game_thread_.call_off_steps();
    default: return on_character(keystroke.character);
  }
}

void WatchSession::on_character(char character) {
  switch (character) {
    case ' ': game_thread_.call_off_steps(); return game_thread_.set_playing(!game_thread_.playing());
    case 'n':
    case '.': return pause_and(step_task());
    case 'b':
    case ',': return pause_and(step_back_task(run_));
    case '+':
    case '=': return change_speed(true);
    case '-': return change_speed(false);
    case 'r': return game_thread_.queue(restart_task(run_));
    case 'R': return restart_with_new_seed();
    case 'h':
    case 'H': return on_arrow(-1, 0, character == 'H');
    case 'j':
    case 'J': return on_arrow(0, 1, character == 'J');
    case 'k':
    case 'K': return on_arrow(0, -1, character == 'K');
    case 'l':
    case 'L': return on_arrow(1, 0, character == 'L');
    case '<':
    case '[': return change_plane(-1);
    case '>':
    case ']': return change_plane(1);
    case 'z': return view_.zoom(true);
    case 'x': return view_.zoom(false);
    case 'f': followed_turn_.reset(); return view_.show_all();
    case 'a': followed_turn_.reset(); return view_.start_following();
    case 'c': return view_.next_view();
    case 't':
    case 'o': return cube_command(character);
    case 'm': return view_.toggle_sites();
    case 'v': return view_.toggle_changes();
    case 'w': return view_.toggle_why();
    case 'C': return pause_and(clear_task());
    case 'P':
    case '/':
      game_thread_.set_playing(false);
      picker_.emplace(character == 'P' ? Picker::Topic::pattern : Picker::Topic::rule, scenario());
      return;
    case 'i': return view_.toggle_panel();
    case 'd': return toggle_pen(true);
    case 'e': return toggle_pen(false);
    case 'g': return next_brush();
    case 'u': return game_thread_.queue(undo_task());
    case 's': return save_game();
    case 'p': return save_picture();
    case '?': help_line_ = 0; return;
    default:
      if (character > ' ') tell({tr("That key does nothing; ? lists the keys")});
  }
}

void WatchSession::on_arrow(int right, int down, bool pans) {
  if (pans) {
    view_.pan(right * std::max(view_.size().columns / 10, 1), down * std::max(view_.size().rows / 6, 1));
  } else if (view_.kind() == View::cube) {
    view_.turn_cube(right * kArrowDegrees, -down * kArrowDegrees);
  } else {
    view_.reveal_cursor();
    const std::int64_t stride = pen_ ? 1 : view_.viewport().zoom().cells;
    view_.move_cursor({down * stride, right * stride, 0});
    if (pen_) draw(pen_, {view_.cursor()});
  }
}

void WatchSession::pause_and(Task task) {
  game_thread_.set_playing(false);
  game_thread_.queue(std::move(task));
}

void WatchSession::change_speed(bool faster) {
  speed_level_ = std::clamp(speed_level_ + (faster ? 1 : -1), 0, top_speed_level(view_.viewport().has_edges()));
  game_thread_.set_speed(speed());
}

void WatchSession::restart_with_new_seed() {
  if (keeps_seed_) return tell({tr("A saved game keeps its seed")});
  if (!depends_on_seed(scenario())) return tell({tr("Nothing in this game is left to chance")});
  Scenario reseeded = scenario();
  reseeded.seed = random_seed();
  const GameOptions game_options = shown_game_options(options_);
  game_thread_.queue(reopen_task(
      run_, [reseeded, game_options] { return Game(reseeded, game_options); }, reseeded.seed));
}

void WatchSession::change_rule(const std::string& text) {
  Scenario changed = scenario();
  changed.rule = parse_rule(text, changed.shape);
  changed.start = {};
  validate(changed);
  check_playable(changed, shown_game_options(options_));
  keeps_seed_ = false;
  game_thread_.queue(rule_task(changed.rule, shown_game_options(options_)));
}

void WatchSession::change_plane(int by) {
  if (scenario().shape.flat()) return tell({tr("A flat board has only one plane")});
  view_.move_cursor({0, 0, by});
}

void WatchSession::cube_command(char character) {
  if (view_.kind() == View::plane) return tell({tr("That key is for the cube; c shows it")});
  if (character == 't') return view_.toggle_spin();
  view_.next_cut();
}

std::shared_ptr<Stroke> WatchSession::new_stroke(std::optional<bool> draws) const {
  return std::make_shared<Stroke>(Stroke{draws, kBrushes[brush_].genes});
}

void WatchSession::draw(const std::shared_ptr<Stroke>& stroke, std::vector<Position> cells) {
  game_thread_.queue(stroke_task(stroke, std::move(cells)));
}

void WatchSession::draw_at_cursor(std::optional<bool> draws) {
  // Nothing is drawn where the user could not see it coming.
  if (!view_.reveal_cursor()) return;
  if (view_.viewport().zoom().cells > 1) return view_.zoom_to_draw();
  draw(new_stroke(draws), {view_.cursor()});
}

void WatchSession::toggle_pen(bool draws) {
  if (pen() == draws) return pen_.reset();
  view_.reveal_cursor();
  if (view_.viewport().zoom().cells > 1) view_.zoom_to_draw();
  pen_draws_ = draws;
  pen_ = new_stroke(draws);
  draw(pen_, {view_.cursor()});
}

void WatchSession::next_brush() {
  if (!scenario().has_genes()) return tell({tr("This game has no genes; --inheritance gives it some")});
  brush_ = (brush_ + 1) % kBrushes.size();
  if (pen_) pen_ = new_stroke(pen_draws_);
  tell({tr(kBrushes[brush_].message)});
}

void WatchSession::save_game() {
  game_thread_.queue(save_task(options_.dir, ".vida", {options_.picture, 0, options_.threads}));
}

void WatchSession::save_picture() {
  PictureOptions picture = options_.picture;
  picture.view = view_.kind() == View::plane && scenario().shape.flat() ? View::planes : view_.kind();
  picture.plane = view_.viewport().plane();
  picture.camera = view_.cube().camera;
  picture.cut = view_.cube().cut;
  game_thread_.queue(save_task(options_.dir, ".png", {picture, 0, options_.threads}));
}

void WatchSession::quit() {
  if (!in_text_game_ && game_thread_.unsaved_drawing() && !std::exchange(run_->warned, true)) {
    return tell({tr("Your drawing is not saved: s saves the game, q again quits"), Notice::Kind::warning});
  }
  quitting_ = true;
}

}  // namespace vida
