#include "engine/dense/tiling.h"

#include <algorithm>
#include <utility>

#include "engine/dense/halo.h"

namespace vida {

Tiling::Tiling(const Tiles& tiles, Storage& storage, const Kernels& kernels, Peers* peers)
    : tiles_(tiles),
      storage_(storage),
      kernels_(kernels),
      peers_(peers),
      changed_(tiles),
      changing_(tiles),
      used_(tiles.slices) {}

void Tiling::reset() {
  changed_.clear_into(used_);
  std::fill(used_.begin(), used_.end(), 0);
}

void Tiling::wake(Position first, std::int64_t length) {
  Tile tile = tiles_.tile_of(first);
  const bool may_go_on = tiles_.flat && first.column % 64 + length > 64;
  const std::int64_t last = may_go_on ? tiles_.tile_of(first + Position{0, length - 1, 0}).index : tile.index;
  for (; tile.index <= last; ++tile.index) changed_.raise(tile, kTileAllChanged | kTileEdited);
}

void Tiling::play_slab(const PlaySlices& play_slices) {
  const std::int64_t slices = tiles_.slices;
  if (peers_ == nullptr) {
    for (const std::int64_t beyond : {std::int64_t{-1}, slices})
      changed_.copy_slice(tiles_.wrapped_slice(beyond), beyond);
    return play_slices(0, slices, nullptr);
  }
  // The last row is being sent, so the slice before a flat board's last waits too: see Tiles::ends_thin.
  const std::int64_t interior_end = std::max<std::int64_t>(slices - (tiles_.flat ? 2 : 1), 1);
  HaloExchange halos(storage_, {changed_.any_in(0), changed_.any_in(slices - 1)}, *peers_);
  play_slices(1, interior_end, peers_);
  const std::array<bool, 2> beyond_changed = halos.finish();
  changed_.set_slice(-1, beyond_changed[0] ? kTileAllChanged : 0);
  changed_.set_slice(slices, beyond_changed[1] ? kTileAllChanged : 0);
  play_slices(0, 1, nullptr);
  play_slices(interior_end, slices, nullptr);
}

void Tiling::end_turn() {
  std::swap(storage_.alive, storage_.next);
  changed_.clear_into(used_);
  std::swap(changed_, changing_);
}

}  // namespace vida
