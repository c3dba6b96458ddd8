// What a Tree holds.
#pragma once

#include <memory>
#include <utility>
#include <variant>

#include "engine/hashlife/space.h"
#include "vida/tree.h"

namespace vida {

struct TreeCells {
  template <int kAxes, class From>
  TreeCells(std::in_place_type_t<hashlife::Space<kAxes>> type, const From& from) : space(type, from) {}

  /// Sets the members below, once the space has its cells.
  void measure();

  std::variant<hashlife::Space<2>, hashlife::Space<3>> space;
  Box box;
  hashlife::Count alive;
};

struct TreeAccess {
  /// Null if the tree has other axes.
  template <int kAxes>
  static const hashlife::Space<kAxes>* space_of(const Tree& tree) {
    return std::get_if<hashlife::Space<kAxes>>(&tree.cells_->space);
  }

  template <int kAxes>
  static Tree copy_of(const hashlife::Space<kAxes>& space) {
    auto cells = std::make_shared<TreeCells>(std::in_place_type<hashlife::Space<kAxes>>, space);
    cells->measure();
    return Tree(std::move(cells));
  }
};

}  // namespace vida
