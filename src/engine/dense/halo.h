// The layers that neighbouring processes give each other on every turn.
#pragma once

#include <array>
#include <cstdint>

#include "engine/access.h"
#include "engine/dense/storage.h"

namespace vida {

/// The slab's first and last layers are sent from where they lie: until finish() returns they must not be written,
/// nor the halos read.
class HaloExchange {
 public:
  /// `changed` says whether the slab's first slice changed, and its last. The flags of their tiles would not do, as
  /// neighbours may have other vectors.
  HaloExchange(const Storage& storage, std::array<bool, 2> changed, Peers& peers);
  HaloExchange(const HaloExchange&) = delete;
  HaloExchange& operator=(const HaloExchange&) = delete;

  /// Returns whether the slice before the slab changed, and the one after it.
  std::array<bool, 2> finish();

 private:
  Peers& peers_;
  std::array<bool, 2> own_changed_;
  std::array<bool, 2> their_changed_{};
};

}  // namespace vida
