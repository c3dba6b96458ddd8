// The stepper that changes between playing turn by turn and HashLife as a game goes.
#pragma once

#include <memory>

#include "engine/hashlife/hashlife.h"

namespace vida {

/// The scenario must suit HashLife.
std::unique_ptr<Stepper> make_automatic(Scenario scenario, GameOptions options);

/// The HashLife that holds a board now, if one does.
const HashLife* hashlife_behind(const BoardView& board);

}  // namespace vida
