// A command's own definition takes the place of the one here.
#include "app/commands.h"
#include "app/failure.h"

namespace vida {

[[gnu::weak]] int census_command(const Options&) { return kFailedStatus; }
[[gnu::weak]] int search_command(const Options&) { return kFailedStatus; }
[[gnu::weak]] int sweep_command(const Options&) { return kFailedStatus; }

}  // namespace vida
