// The portals' copies whose exits belong to other processes.
#pragma once

#include "engine/access.h"
#include "engine/dense/bands/marks.h"

namespace vida {

/// A copy that crosses to another process names its exit within a layer in this many bits.
constexpr int kExitBits = 40;

/// Sends the copies that Marks::settle_slice left, and delivers those that come. It is collective.
void exchange_copies(const Marks& marks, Peers& peers, Tally& tally);

}  // namespace vida
