// Dividing a group that repeats into parts that each repeat alone, unchanged.
#pragma once

#include <vector>

#include "analysis/objects/orbit.h"
#include "vida/rule.h"

namespace vida {

/// The cells of the first phase, in as many parts as can be. Cells that touch are never parted, so two ships that are
/// tied corner to corner are one still life, as on Catagolue.
std::vector<Points> separate(const Orbit& orbit, const Rule& rule, bool flat);

}  // namespace vida
