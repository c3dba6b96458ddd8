// The second half of a turn, once every cell has been read: poison for survivors, and the portals' copies.
#pragma once

#include <span>

#include "engine/dense/kernels/kernels.h"
#include "engine/peers.h"

namespace vida {

/// A copy that crosses to another process names its exit within a layer in this many bits.
constexpr int kExitBits = 40;

/// Acts on Storage::marks and clears it. With `remember_copies`, each copy is also set in Storage::copies.
void settle_marks(const Turn& turn, const Kernels& kernels, bool remember_copies, std::span<Worker> workers,
                  Peers* peers);

}  // namespace vida
