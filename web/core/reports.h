// What the page shows in words and figures, as the types of web/src/protocol.ts.
#pragma once

#include "session.h"
#include "vida/palette.h"
#include "wire.h"

namespace vida::web {

Json catalogue_report();
Json palette_report(const Palette& palette);
Json game_report(const Session& session);
Json status_report(const Session& session);
Json explanation_report(Session& session, Position at);

}  // namespace vida::web
