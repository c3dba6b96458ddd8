#include "engine/dense/layout.h"

#include "model/geometry.h"

namespace vida {

Layout::Layout(Shape board, Edges board_edges, Slab own, std::int64_t row_pitch)
    : shape(board),
      edges(board_edges),
      slab(own),
      planes(shape.flat() ? 1 : own.size()),
      rows(shape.flat() ? own.size() : shape.rows),
      words(ceil_div(shape.columns, 64)),
      pitch(std::max(words, row_pitch)),
      plane_pitch(staggered(round_up(rows * pitch, kWidestVector))),
      gene_pitch(shape.columns),
      // The vector that overruns a plane's last row stays out of the next plane, which another thread may be writing.
      gene_plane_pitch(round_up(rows * shape.columns, 64) + 64),
      played_columns(shape.columns) {}

}  // namespace vida
