#include "engine/open/brick_map.h"

#include <algorithm>
#include <bit>

namespace vida {
namespace {

/// Memory comes in pieces that grow from the fewest bricks up to the most.
constexpr std::size_t kFewestNewBricks = 32;
constexpr std::size_t kMostNewBricks = (8 << 20) / sizeof(Brick);

}  // namespace

std::size_t BrickMap::slot_of(Position corner) const {
  static_assert(kBrickSide == 1 << 4);
  // Steps from the plastic number spread the bricks of any rectangle evenly.
  const std::uint64_t mixed = (corner.row >> 4) * 0xC13FA9A902A6328F + (corner.column >> 4) * 0x91E10DA5C79E7B1D;
  const std::size_t last = table_.size() - 1;
  auto slot = static_cast<std::size_t>(mixed >> std::countl_zero(std::uint64_t{last}));
  while (table_[slot] != nullptr && table_[slot]->corner(0) != corner) slot = (slot + 1) & last;
  return slot;
}

Brick& BrickMap::find_or_add(Position corner) {
  if (size_ == bricks_.size()) add_free_bricks();
  Brick*& found = table_[slot_of(corner)];
  if (found == nullptr) {
    found = bricks_[size_++];
    found->row = corner.row;
    found->column = corner.column;
  }
  return *found;
}

void BrickMap::add_links(Brick& brick) {
  for (int phase = 0; phase < 2; ++phase) {
    const std::int64_t step = phase == 0 ? kBrickSide : -kBrickSide;
    if (brick.beside[phase] == nullptr) {
      brick.beside[phase] = &find_or_add({brick.row, brick.column + step, 0});
      brick.beside[phase]->beside[1 - phase] = &brick;
    }
    for (Brick* upper : {&brick, brick.beside[phase]}) {
      if (upper->under[phase] != nullptr) continue;
      upper->under[phase] = &find_or_add({upper->row + step, upper->column, 0});
      upper->under[phase]->under[1 - phase] = upper;
    }
  }
  brick.linked = true;
}

void BrickMap::add_free_bricks() {
  const std::size_t count = std::clamp(size_ / 4, kFewestNewBricks, kMostNewBricks);
  if (const std::size_t slots = std::bit_ceil(2 * (size_ + count)); slots > table_.size()) {
    table_.resize(slots);
    fill_table();
  }
  Brick* added = memory_.emplace_back(count, 0, count == kMostNewBricks).data();
  for (std::size_t i = 0; i < count; ++i) bricks_.push_back(added + i);
}

void BrickMap::fill_table() {
  std::fill(table_.begin(), table_.end(), nullptr);
  for (Brick* brick : all()) table_[slot_of(brick->corner(0))] = brick;
}

void BrickMap::remove_empty() {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < size_; ++i) {
    Brick& brick = *bricks_[i];
    brick.beside = brick.under = {};
    brick.linked = false;
    if (brick.awake[0] || brick.awake[1] || brick.has_cells(0) || brick.has_cells(1)) {
      std::swap(bricks_[kept++], bricks_[i]);
    }
  }
  size_ = kept;
  fill_table();
}

void BrickMap::clear() {
  for (Brick* brick : all()) *brick = {};
  size_ = 0;
  fill_table();
}

}  // namespace vida
