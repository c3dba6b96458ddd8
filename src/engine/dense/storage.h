// The memory of one slab.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/dense/grid.h"
#include "system/pages.h"

namespace vida {

/// A copy of a layer next to the slab, to be filled by the process that owns the layer.
struct Halo {
  Word* alive = nullptr;
  std::array<std::uint8_t*, 3> genes{};
};

class Storage : public Grid {
 public:
  /// `shared` says that other processes own the rest of the board.
  Storage(const Layout& slab_layout, int rule_states, const GridNeeds& needs, bool shared);
  /// What the constructor maps, in floating point because a board may be asked for that no integer can measure.
  static double bytes_needed(const Layout& layout, const GridNeeds& needs, bool shared);

  const Halo& halo(int side) const { return own_halos_[side]; }
  /// Whether most of the board will be written.
  void expect_full(bool full) const;
  /// Takes a band's cells from a storage with the same layout.
  void copy_band(const Storage& other, const Band& band);
  void erase_band(const Band& band);

 private:
  std::vector<Pages<Word>> bits_;
  std::vector<Pages<std::uint8_t>> bytes_;
  std::array<Halo, 2> own_halos_;
};

}  // namespace vida
