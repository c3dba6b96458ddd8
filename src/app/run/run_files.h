// Checks a run's files against the disk, before anything is written.
#pragma once

#include "app/run/plan.h"

namespace vida {

/// As check_destinations. It also warns of earlier results that the run would replace by surprise.
bool check_run_files(const RunPlan& plan, const Options& options, const Setup& setup);

}  // namespace vida
