#include "formats/images/bmp.h"

#include <cstdint>
#include <span>
#include <vector>

#include "formats/io/little_endian.h"
#include "formats/io/output_file.h"
#include "render/quantize.h"
#include "vida/palette.h"

namespace vida {
namespace {

/// With a palette, the pixels are 8 bits each and run-length encoded.
std::string bmp_head(const Image& image, std::uint64_t pixels_size, std::span<const Colour> palette = {}) {
  constexpr std::uint64_t kFileHeaderSize = 14;
  constexpr std::uint64_t kInfoHeaderSize = 40;
  constexpr std::uint64_t kPixelsPerMetre = 3780;  // 96 to the inch.
  const std::uint64_t pixels_start = kFileHeaderSize + kInfoHeaderSize + 4 * palette.size();
  const bool compact = !palette.empty();
  std::string head =
      "BM" + little_endian(pixels_start + pixels_size, 4) + little_endian(0, 4) + little_endian(pixels_start, 4);
  head += little_endian(kInfoHeaderSize, 4) + little_endian(image.width(), 4) + little_endian(image.height(), 4);
  head += little_endian(1, 2) + little_endian(compact ? 8 : 24, 2) + little_endian(compact ? 1 : 0, 4);
  head += little_endian(pixels_size, 4) + little_endian(kPixelsPerMetre, 4) + little_endian(kPixelsPerMetre, 4);
  head += little_endian(palette.size(), 4) + little_endian(0, 4);
  for (const Colour colour : palette) head += little_endian(colour.red << 16 | colour.green << 8 | colour.blue, 4);
  return head;
}

/// If there are a few too many, those are left out that are most like another.
std::vector<Colour> exact_gene_colours(const BoardView& board) {
  constexpr std::size_t kMostGeneColours = 208;  // The rest go to the cube's shading and to smooth edges.
  constexpr std::uint64_t kMostCellsToRead = 10'000;
  if (!board.scenario().has_genes() || board.figures().alive > kMostCellsToRead) return {};
  std::vector<Colour> colours;
  board.for_each_run(board.scenario().space(), [&](const Pattern::Run& run) {
    if (run.genes) colours.push_back(gene_colour(*run.genes));
  });
  return quantize(colours, kMostGeneColours).palette;
}

}  // namespace

void write_bmp(const Image& image, const std::string& path) {
  const std::size_t row_size = (3 * static_cast<std::size_t>(image.width()) + 3) / 4 * 4;
  OutputFile file(path);
  file.write(bmp_head(image, row_size * image.height()));
  std::vector<std::uint8_t> row(row_size);
  for (int y = image.height() - 1; y >= 0; --y) {
    auto byte = row.begin();
    for (const Colour pixel : image.row(y)) {
      *byte++ = pixel.blue;
      *byte++ = pixel.green;
      *byte++ = pixel.red;
    }
    file.write(row.data(), row.size());
  }
  file.commit_without_sync();
}

void write_compact_bmp(const Image& image, const std::string& path, const BoardView* board) {
  constexpr std::size_t kMostBackgroundColours = 16;
  std::vector<Colour> exact = commonest_colours(image.pixels(), kMostBackgroundColours, 1);
  if (board != nullptr) {
    for (const Colour colour : exact_gene_colours(*board)) exact.push_back(colour);
  }
  const IndexedColours indexed = quantize(image.pixels(), 256, exact);
  std::string runs;
  for (int y = image.height() - 1; y >= 0; --y) {
    const std::uint8_t* row = &indexed.indexes[static_cast<std::size_t>(y) * image.width()];
    for (int x = 0, length = 0; x < image.width(); x += length) {
      length = 1;
      while (length < 255 && x + length < image.width() && row[x + length] == row[x]) ++length;
      runs += {static_cast<char>(length), static_cast<char>(row[x])};
    }
    runs += little_endian(0, 2);  // The end of the line.
  }
  runs += {0, 1};  // The end of the picture.
  OutputFile file(path);
  file.write(bmp_head(image, runs.size(), indexed.palette));
  file.write(runs);
  file.commit_without_sync();
}

}  // namespace vida
