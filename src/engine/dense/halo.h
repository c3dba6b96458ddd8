// The layers that neighbouring processes give each other on every turn.
#pragma once

#include <array>
#include <cstdint>

#include "engine/dense/storage.h"
#include "engine/peers.h"

namespace vida {

/// The slab's first and last layers are sent from where they lie: until finish() returns they must not be written,
/// nor the halos read.
class HaloExchange {
 public:
  HaloExchange(Storage& storage, Peers& peers);
  HaloExchange(const HaloExchange&) = delete;
  HaloExchange& operator=(const HaloExchange&) = delete;

  void finish();

 private:
  Storage& storage_;
  Peers& peers_;
  // Whether each side's line was stirred. Its tiles' own flags would not do, as neighbours may have other vectors.
  std::array<std::uint8_t, 2> own_stirred_{};
  std::array<std::uint8_t, 2> their_stirred_{};
};

}  // namespace vida
