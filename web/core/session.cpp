#include "session.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "vida/cells.h"

namespace vida::web {
namespace {

constexpr std::chrono::seconds kLongestReplay{1};

Setup setup_of(const Json& json) {
  SetupRequest request;
  request.preset = json.value("preset", "");
  request.file = json.at("files").empty() ? json.value("pattern", "") : json.at("files").at(0).get<std::string>();
  for (const Json& setting : json.at("settings")) {
    request.settings.push_back({setting.at(0), setting.at(1).get<std::string>()});
  }
  return read_setup(request);
}

GameOptions page_options() {
  GameOptions options;
  options.remember_copies = true;
  return options;
}

/// Whether that much time has passed since it was made.
auto time_is_up(std::chrono::milliseconds time) {
  return [end = std::chrono::steady_clock::now() + time] { return std::chrono::steady_clock::now() >= end; };
}

}  // namespace

Session::Session(const Json& request)
    : setup_(setup_of(request)),
      preset_(request.value("preset", "")),
      history_([setup = setup_] { return start_game(setup, page_options()); }) {
  history_.catch_up();
  for (const Json& edit : request.at("edits")) edits_.push_back(read_edit(edit, game()));
  apply_due_edits();
}

const Game* Session::previous() { return history_.previous(time_is_up(kLongestReplay)); }

void Session::advance(std::uint64_t turns, std::chrono::milliseconds time, bool until_frozen) {
  const bool waiting = applied_ < edits_.size();
  if (waiting) turns = std::min(turns, edits_[applied_].turn - history_.turn());
  Stop stop;
  stop.when_frozen = until_frozen && !waiting && !game().figures().frozen();
  stop.asked = [late = time_is_up(time)](std::uint64_t played) { return played > 0 && late(); };
  history_.advance(turns, stop);
  apply_due_edits();
}

void Session::go_back_to(std::uint64_t turn) {
  history_.go_back_to(turn);
  std::erase_if(edits_, [&](const Edit& edit) { return edit.turn > turn; });
  applied_ = edits_.size();
  history_.catch_up();
}

void Session::draw(const Json& json, bool continues) {
  Edit edit = read_edit(json, game());
  edits_.resize(applied_);
  if (continues && !edits_.empty()) {
    history_.draw(edit.drawings.front());
    edits_.back().drawings.push_back(edit.drawings.front());
    return;
  }
  edits_.push_back(std::move(edit));
  apply_due_edits();
}

void Session::undo() {
  if (!history_.undo_stroke()) return;
  edits_.resize(--applied_);
  history_.catch_up();
}

Scenario Session::scenario_as_drawn() const {
  Scenario scenario = setup_.scenario;
  if (applied_ == 0) return scenario;
  std::optional<Game> first;
  if (edits_[applied_ - 1].turn == 0) {
    first = start_game(setup_);
    for (std::size_t i = 0; i < applied_; ++i) {
      for (const History::Drawing& drawing : edits_[i].drawings) drawing(*first);
    }
  }
  const auto cells = std::make_shared<const Cells>(first ? *first : game());
  scenario.start = {};
  scenario.start.inert = setup_.scenario.start.inert;
  if (!cells->empty()) {
    scenario.start.pattern = cells;
    scenario.start.at = cells->box().corner;
  }
  return scenario;
}

void Session::apply_due_edits() {
  for (; applied_ < edits_.size() && edits_[applied_].turn == history_.turn(); ++applied_) {
    history_.begin_stroke();
    for (const History::Drawing& drawing : edits_[applied_].drawings) history_.draw(drawing);
  }
}

}  // namespace vida::web
