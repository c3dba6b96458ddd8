#include "app/watch/captions.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include "app/watch/help.h"
#include "model/seed.h"
#include "terminal/shown_cells.h"
#include "terminal/text_board.h"
#include "terminal/wrap.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"

namespace vida {
namespace {

constexpr Colour kFrozenColour{130, 200, 255};

struct CaptionField {
  std::string text;
  Colour ink = kTextColour;
};

int caption_width(std::string_view text) { return static_cast<int>(display_width(text)); }

/// Writes as many of the fields as fit whole before `end`, but always the first. Returns the column after them.
int write_caption_fields(Screen& screen, int column, int row, int end, const std::vector<CaptionField>& fields) {
  int gap = 0;
  for (const CaptionField& field : fields) {
    if (field.text.empty()) continue;
    if (gap > 0 && column + gap + caption_width(field.text) > end) break;
    column = screen.write(column + gap, row, field.text, field.ink);
    gap = 2;
  }
  return column;
}

CaptionField activity_field(const GameStatus& status) {
  if (status.saves_pending > 0) return {tr("saving"), kWatchAccentColour};
  if (status.playing) return {tr("playing"), kBornColour};
  if (status.pausing) return {tr("pausing"), kWatchAccentColour};
  return {status.delayed ? tr("working") : tr("paused"), kWatchAccentColour};
}

std::string speed_caption(std::uint64_t speed, double rate) {
  const std::string reached = decimal(rate, rate < 10 ? 1 : 0);
  if (speed == kFullSpeed) return rate > 0 ? tr("top speed: {} turns/s", reached) : tr("top speed");
  const std::string wanted = speed > kSpeeds.back() ? fmt::format("2^{}", std::countr_zero(speed)) : grouped(speed);
  if (rate > 0 && rate < 0.7 * static_cast<double>(speed)) return tr("{} of {} turns/s", reached, wanted);
  return tr_n("{} turn/s", "{} turns/s", speed, wanted);
}

std::string state_caption(const Figures& figures) {
  if (figures.alive == 0 && figures.total_died > 0) return tr("extinct");
  return figures.frozen() ? tr("frozen") : "";
}

void draw_figures_line(Screen& screen, const WatchSession& session, const GameStatus& status) {
  const Figures& figures = status.frame->figures;
  screen.fill(session.view().layout().figures_line, {U' ', kTextColour, kWatchBarColour});
  // Padded, so that a count that gains or loses a digit does not shake the rest of the line.
  std::uint64_t peak = 0;
  for (const PopulationSample& sample : status.frame->population) peak = std::max(peak, sample.alive);
  const auto padded = [peak](std::uint64_t count) {
    return fmt::format("{:<{}}", grouped(count), grouped(peak).size());
  };
  const std::string& vast = status.frame->vast_population;
  const std::string speed = speed_caption(session.speed(), status.rate);
  const int speed_column = screen.columns() - caption_width(speed) - 1;
  const int end = write_caption_fields(screen, 1, 0, screen.columns(),
                                       {activity_field(status),
                                        {tr("turn {}", grouped(figures.turn))},
                                        {tr("alive {}", vast.empty() ? padded(figures.alive) : vast)},
                                        {state_caption(figures), kFrozenColour}});
  const int limit = speed_column > end + 1 ? speed_column - 2 : screen.columns();
  if (speed_column > end + 1) screen.write(speed_column, 0, speed, kFaintTextColour);
  // Births and deaths are spelt out if there is room.
  const std::string born = padded(figures.born);
  const std::string died = padded(figures.died);
  std::vector<CaptionField> changes{{tr("born {}", born), kBornColour}, {tr("died {}", died), kDiedColour}};
  const auto fit = [&] { return end + 4 + caption_width(changes[0].text + changes[1].text) <= limit; };
  if (!fit()) changes = {{"+" + born, kBornColour}, {"-" + died, kDiedColour}};
  if (fit() && std::max(figures.born, figures.died) < UINT64_MAX)
    write_caption_fields(screen, end + 2, 0, limit, changes);
}

void draw_population_line(Screen& screen, Rectangle line, const Frame& frame, bool blocks) {
  constexpr int kRangeColumns = 14;
  const int first = screen.write(1, line.y, tr("population"), kFaintTextColour) + 1;
  const int range_columns = std::max(kRangeColumns, 2 * caption_width(grouped(frame.figures.alive)) + 6);
  const auto room = static_cast<std::size_t>(std::max(line.width - first - range_columns, 0));
  const auto samples = std::span(frame.population).last(std::min(room, frame.population.size()));
  if (samples.empty()) return;
  const auto extremes = std::minmax_element(samples.begin(), samples.end(),
                                            [](const auto& a, const auto& b) { return a.alive < b.alive; });
  const std::uint64_t low = extremes.first->alive;
  const std::uint64_t high = extremes.second->alive;
  const std::u32string_view bars = blocks ? U"▁▂▃▄▅▆▇█" : U"_.-~=*^#";
  int column = first;
  for (const PopulationSample& sample : samples) {
    const double level = high > 0 ? 0.5 : 0;
    const double share = high > low ? static_cast<double>(sample.alive - low) / static_cast<double>(high - low) : level;
    const auto bar = static_cast<std::size_t>(share * static_cast<double>(bars.size() - 1));
    screen.at(column++, line.y) = {bars[bar], mix(kPageColour, kBornColour, 0.75F)};
  }
  if (high == UINT64_MAX) return;  // It stands for any higher count.
  const std::string range = low == high ? grouped(low) : tr("{} to {}", grouped(low), grouped(high));
  screen.write(line.width - caption_width(range) - 1, line.y, range, kFaintTextColour);
}

std::string cell_caption(const Scenario& scenario, Cell cell) {
  switch (cell.state) {
    case State::dead: return tr("dead cell");
    case State::inert: return tr("inert cell");
    case State::fading: return tr("fading cell, {} of {}", int{cell.age}, scenario.rule.states - 2);
    case State::alive: break;
  }
  if (!scenario.has_genes()) return tr("live cell");
  return tr("live cell, genes {}, {}, {}", int{cell.genes[0]}, int{cell.genes[1]}, int{cell.genes[2]});
}

std::vector<CaptionField> place_fields(const WatchSession& session, const GameStatus& status) {
  const Scenario& scenario = session.scenario();
  const WatchView& view = session.view();
  if (!view.cursor_shown() || !status.reading) {
    if (const std::optional<Box>& cells = status.frame->cells; cells && view.looks_away_from(*cells)) {
      return {{tr("The cells are out of view; a follows them"), kWatchAccentColour}};
    }
    return {{board_text(scenario), kFaintTextColour},
            {to_string(scenario.rule, scenario.shape), kFaintTextColour},
            {depends_on_seed(scenario) ? tr("seed {}", scenario.seed) : "", kFaintTextColour}};
  }
  const CellReading& reading = *status.reading;
  // A reading that is only a moment old stays, or the line would flicker as the cursor moves.
  if (status.delayed && reading.at != view.cursor()) return {{position_text(view.cursor(), scenario.shape)}};
  return {{position_text(reading.at, scenario.shape), kWatchAccentColour},
          {cell_caption(scenario, reading.cell)},
          {reading.site == Site::plain ? "" : tr("site: {}", site_label(reading.site)), site_colour(reading.site)}};
}

std::string view_caption(const WatchSession& session, const Frame& frame) {
  const WatchView& view = session.view();
  const Shape shape = session.scenario().shape;
  const Zoom zoom = view.viewport().zoom();
  std::string text = frame.sampled ? tr("sampled") + "  " : "";
  if (view.kind() == View::cube) return text + tr("cube");
  const std::int64_t plane = view.viewport().plane() + 1;
  const bool edges = view.viewport().has_edges();
  if (!shape.flat())
    text += (edges ? tr("plane {}/{}", plane, shape.planes) : tr("plane") + ' ' + std::to_string(plane)) + "  ";
  if (edges || zoom.cells < 1024) return text + tr("zoom {}:{}", zoom.pixels, zoom.cells);
  return text + tr("zoom {}:{}", 1, fmt::format("2^{}", std::countr_zero(static_cast<std::uint64_t>(zoom.cells))));
}

void draw_notice(Screen& screen, int last_row, const Notice& notice) {
  const Colour ink = notice.kind == Notice::Kind::not_saved ? kDiedColour
                     : notice.kind == Notice::Kind::saved   ? kBornColour
                                                            : kWatchAccentColour;
  const std::vector<std::string> lines = wrapped_lines(notice.text, screen.columns() - 2);
  int row = last_row + 1 - static_cast<int>(lines.size());
  for (const std::string& line : lines) {
    screen.fill({0, row, screen.columns(), 1}, {});
    screen.write(1, row++, line, ink);
  }
}

void draw_why(Screen& screen, Rectangle area, const GameStatus& status) {
  if (!status.reading) return;
  std::vector<std::string> lines;
  for (const std::string& paragraph : status.reading->why) {
    const std::vector<std::string> more = wrapped_lines(paragraph, area.width - 2);
    lines.insert(lines.end(), more.begin(), more.end());
  }
  // A long one covers some of the board, rather than lose its end.
  int row = std::max(area.y + std::min(area.height - static_cast<int>(lines.size()), 0), 1);
  for (const std::string& line : lines) {
    screen.fill({0, row, area.width, 1}, {});
    screen.write(1, row++, line);
  }
}

void draw_keys_line(Screen& screen, Rectangle line, const WatchSession& session, bool playing) {
  std::vector<std::pair<std::string, std::string>> hints{{"?", tr("keys")}, {"q", tr("quit")}};
  if (const std::optional<bool> draws = session.pen()) {
    hints.emplace_back(tr("Arrows"), *draws ? tr("draw") : tr("erase"));
    hints.emplace_back("Esc", tr("lift"));
  }
  hints.emplace_back(tr("Space"), playing ? tr("pause") : tr("play"));
  hints.insert(hints.end(), {{"n b", tr("step")}, {"+ -", tr("speed")}, {"w", tr("why")}});
  if (session.view().kind() == View::cube) {
    hints.insert(hints.end(), {{"c", tr("views")}, {"t", tr("spin")}, {"o", tr("cut")}});
  } else if (!session.scenario().shape.flat()) {
    hints.insert(hints.end(), {{"< >", tr("plane")}, {"c", tr("views")}});
  }
  hints.insert(hints.end(), {{"z x", tr("zoom")},
                             {"r", tr("restart")},
                             {"P", tr("pattern")},
                             {"/", tr("rule")},
                             {"s", tr("save")},
                             {"p", tr("picture")}});
  screen.fill(line, {U' ', kTextColour, kWatchBarColour});
  int column = 1;
  for (const auto& [key, action] : hints) {
    if (column + caption_width(key + action) + 1 > line.width) break;
    column = screen.write(column, line.y, key, kWatchAccentColour) + 1;
    column = screen.write(column, line.y, action, kFaintTextColour) + 2;
  }
}

}  // namespace

void draw_captions(Screen& screen, const WatchSession& session, const GameStatus& status) {
  const WatchLayout& layout = session.view().layout();
  draw_figures_line(screen, session, status);
  if (layout.population_line.height > 0) {
    draw_population_line(screen, layout.population_line, *status.frame, session.view().style().blocks);
  }
  if (layout.why.height > 0) draw_why(screen, layout.why, status);
  if (layout.keys_line.height > 0) draw_keys_line(screen, layout.keys_line, session, status.playing);
  if (layout.message_line.height > 0) {
    const int row = layout.message_line.y;
    const int end = write_caption_fields(screen, 1, row, screen.columns(), place_fields(session, status));
    const std::string looking = view_caption(session, *status.frame);
    const int column = screen.columns() - caption_width(looking) - 1;
    if (column > end + 1) screen.write(column, row, looking, kFaintTextColour);
  }
  draw_notice(screen, layout.message_line.height > 0 ? layout.message_line.y : screen.rows() - 1, session.notice());
}

}  // namespace vida
