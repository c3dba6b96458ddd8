#include "app/watch/picker.h"

#include <algorithm>
#include <array>

#include "app/watch/help.h"
#include "app/watch/pattern_choice.h"
#include "terminal/shown_cells.h"
#include "terminal/wrap.h"
#include "text/accents.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "vida/explain.h"

namespace vida {
namespace {

constexpr std::size_t kLongestTypedChoice = 400;
constexpr int kPickerNoteColumn = 26;

constexpr auto kFlatRules =
    std::to_array<std::string_view>({"Life", "HighLife", "Day & Night", "Seeds", "Maze", "Coral", "Life without Death",
                                     "Diamoeba", "Brian's Brain", "Star Wars"});
constexpr auto kSolidRules = std::to_array<std::string_view>(
    {"B5/S4..6", "B6/S5..8", "B5/S4..7", "4555", "5766", "445", "Clouds", "Crystal Growth", "Pyroclastic"});

}  // namespace

Picker::Picker(Topic topic, const Scenario& scenario) : topic_(topic) {
  const Shape shape = scenario.shape;
  if (topic == Topic::rule) {
    introduction_ = to_string(scenario.rule, shape) + ". " + rule_in_words(scenario).front();
    const auto add = [&](std::string_view name) {
      const std::string spelt = to_string(parse_rule(name, shape), shape);
      entries_.push_back({std::string(name), spelt == name ? "" : spelt});
    };
    shape.flat() ? void(std::for_each(kFlatRules.begin(), kFlatRules.end(), add))
                 : void(std::for_each(kSolidRules.begin(), kSolidRules.end(), add));
    return;
  }
  introduction_ = tr("It is laid at the cursor. You can also type the name of a file, or an object's code.");
  std::size_t made_for_board = 0;
  for (const std::string& name : translated_pattern_names()) {
    const PatternFile file = named_pattern(name);
    if (shape.flat() && !file.flat) continue;
    const Entry entry{name, shape_text(file.pattern->extent())};
    const std::size_t place = file.flat == shape.flat() ? made_for_board++ : entries_.size();
    entries_.insert(entries_.begin() + static_cast<std::ptrdiff_t>(place), entry);
  }
}

std::vector<Picker::Entry> Picker::matching() const {
  const std::string wanted = unaccented_lower(typed_);
  std::vector<Entry> found;
  for (const Entry& entry : entries_) {
    const std::string name = unaccented_lower(entry.name);
    if (name.find(wanted) != std::string::npos) found.insert(name == wanted ? found.begin() : found.end(), entry);
  }
  // "B5/S4" is a rule of its own, though it is also the start of one in the list.
  if (topic_ == Topic::rule && typed_.find('/') != std::string::npos) found.clear();
  return found;
}

std::string Picker::choice() const {
  const std::vector<Entry> found = matching();
  return found.empty() ? typed_ : found[marked_].name;
}

Picker::Progress Picker::handle(const Keystroke& keystroke) {
  const std::size_t count = std::max<std::size_t>(matching().size(), 1);
  switch (keystroke.key) {
    case Key::enter: return Progress::chosen;
    case Key::escape: return Progress::cancelled;
    case Key::up:
    case Key::wheel_up: marked_ = (marked_ + count - 1) % count; break;
    case Key::down:
    case Key::wheel_down: marked_ = (marked_ + 1) % count; break;
    case Key::erase:
      if (!typed_.empty()) typed_.pop_back();
      marked_ = 0;
      break;
    case Key::character:
      if (keystroke.character >= ' ' && typed_.size() < kLongestTypedChoice) typed_ += keystroke.character;
      marked_ = 0;
      break;
    default: return Progress::open;
  }
  problem_.clear();
  return Progress::open;
}

void Picker::draw(Screen& screen) const {
  int row = 1;
  const auto write_lines = [&](const std::string& text, Colour ink) {
    for (const std::string& line : wrapped_lines(text, screen.columns() - 4)) screen.write(2, row++, line, ink);
  };
  write_lines(introduction_, kFaintTextColour);
  const std::size_t room = static_cast<std::size_t>(std::max(screen.columns() - 6, 1));
  screen.write(2, ++row, "> " + typed_.substr(typed_.size() - std::min(typed_.size(), room)) + '_', kWatchAccentColour);
  ++row;
  write_lines(problem_, kDiedColour);
  const std::vector<Entry> found = matching();
  const auto lines = static_cast<std::size_t>(std::max(screen.rows() - 2 - row, 1));
  for (std::size_t i = marked_ < lines ? 0 : marked_ + 1 - lines; i < found.size(); ++i) {
    screen.write(2, ++row, (i == marked_ ? "* " : "  ") + found[i].name,
                 i == marked_ ? kWatchAccentColour : kTextColour);
    screen.write(kPickerNoteColumn, row, found[i].note, kFaintTextColour);
  }
  draw_page_bars(screen, topic_ == Topic::rule ? tr("Choose a rule, or type one") : tr("Choose a pattern"),
                 tr("Arrows choose, Enter takes it, Esc goes back"));
}

}  // namespace vida
