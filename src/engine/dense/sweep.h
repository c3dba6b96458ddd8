// The first half of a turn: the rule, sites and inheritance on every tile that is awake.
#pragma once

#include <cstdint>
#include <span>

#include "engine/dense/kernels/kernels.h"
#include "engine/peers.h"

namespace vida {

/// Sweeps the lines from `first_line` up to `end_line` with a thread for each worker. With `peers`, their messages
/// make progress meanwhile.
void sweep(const Turn& turn, const Kernels& kernels, std::int64_t first_line, std::int64_t end_line,
           std::span<Worker> workers, Peers* peers = nullptr);

}  // namespace vida
