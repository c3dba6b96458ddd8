// `vida watch`: the game live and full-screen in the terminal.
#pragma once

#include "app/options.h"
#include "vida/history.h"
#include "vida/presets.h"

namespace vida {

/// Shows the game until the user quits or a signal stops it, and returns the exit status. It takes the game's file and
/// flags, --turns (pause after so many), --dir (where it saves), --threads, --view, --angle, --cut and --mark. Throws
/// InputError if they are wrong or there is no terminal. However it ends, the terminal is left as it was found.
int watch_command(const Options& options);

/// Throws the InputError that the others would without a terminal.
void require_full_screen();

/// As watch_command, for a game that the text game's menu has set up, which may be one of the presets.
int watch_setup(const Options& options, const Setup& setup, const std::optional<Preset>& preset);

/// The same for the text game's game in play, which then goes on from where this leaves it, perhaps behind. A game that
/// was `saved` keeps its seed.
int watch_game_in_play(const Options& options, History& history, bool saved);

/// What `play` and `watch` ask of the engine: they show the portals' copies.
GameOptions shown_game_options(const Options& options);

}  // namespace vida
