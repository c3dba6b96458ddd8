#include "app/play/turn_commands.h"

#include "app/play/page.h"
#include "text/numbers.h"
#include "text/translate.h"

namespace vida {

void list_turn_commands(Shape shape) {
  const std::string at = shape.flat() ? "1 2" : "1 2 3";
  std::vector<TableRow> rows{
      {tr("Enter"), tr("Play one turn")},
      {"10", tr("Play that many turns; Ctrl-C stops them")},
      {tr("b, back"), tr("Go back a turn, or as many as you add")},
      {tr("r, restart"), tr("Start again: the same, a new set-up or a new seed")},
      {tr("q, quit"), tr("Quit")},
      {tr("cell {}", at), tr("Say why the cell at that position lives or dies")},
      {tr("rules"), tr("Say the rules of this game again")},
      {tr("marks"), tr("Mark births (+) and deaths (-), or stop marking them")},
      {tr("w, watch"), tr("Watch this game live, and draw on it")},
      {tr("o, open"), tr("Open the latest bitmap")},
      {tr("view {}", at), tr("Show a large board from that position on")},
  };
  if (!shape.flat()) rows.push_back({tr("view plane 4"), tr("Show a large board from that plane on")});
  rows.insert(rows.end(), {{tr("view all"), tr("Show the whole board, however large")},
                           {tr("v, view"), tr("Show the part around the live cells")},
                           {tr("more 50"), tr("Raise the turn limit by that many turns")},
                           {tr("save [FILE]"), tr("Save the game; or, by the extension, .toml, .rle, .csv, .png...")},
                           {tr("load [FILE]"), tr("Go on with a saved game, or start any other file")}});
  say_table(rows);
}

void say_turn_choices(std::uint64_t turn, std::uint64_t limit) {
  if (turn < limit) {
    return say_items({tr("[Enter] one turn"), tr("[number] several"), tr("[b] back"), tr("[r] restart"), tr("[q] quit"),
                      tr("[?] help")},
                     "  ");
  }
  say_heading(turn > limit ? tr("The game is already past the turn limit, {}.", grouped(limit))
                           : tr("The game has reached its turn limit, {}.", grouped(limit)));
  say_items({tr("[number] more turns"), tr("[r] restart"), tr("[q] quit"), tr("[?] help")}, "  ");
}

}  // namespace vida
