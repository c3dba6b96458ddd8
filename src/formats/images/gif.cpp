// A frame holds only the pixels that changed, with a palette of their own, and the rest show through. So a cell keeps
// one colour for as long as it lives, and the whole palette goes to what is new.
#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>
#include <vector>

#include "formats/images/lzw.h"
#include "formats/io/little_endian.h"
#include "formats/io/output_file.h"
#include "render/quantize.h"
#include "vida/picture_files.h"

namespace vida {
namespace {

constexpr std::size_t kGifColours = 255;  // One more entry is the transparent one.
constexpr std::size_t kMostBackgrounds = 40;

struct PixelRun {
  int x, y, length;
};

struct FrameChanges {
  /// Makes `shown` the frame. It is empty before the first, of which every pixel is new.
  FrameChanges(Image& shown, const Image& frame) {
    const bool first = shown.pixels().empty();
    if (first) shown = Image(frame.width(), frame.height());
    for (int y = 0; y < frame.height(); ++y) {
      if (first) {
        runs.push_back({0, y, frame.width()});
      } else {
        add_line(&shown.at(0, y), &frame.at(0, y), y, frame.width());
      }
    }
    if (runs.empty()) runs.push_back({0, 0, 0});  // A frame cannot be empty, so it gets one transparent pixel.
    int right = 0;
    window.x = frame.width();
    for (const PixelRun run : runs) {
      const Colour* pixels = &frame.at(run.x, run.y);
      colours.insert(colours.end(), pixels, pixels + run.length);
      std::copy_n(pixels, run.length, &shown.at(run.x, run.y));
      window.x = std::min(window.x, run.x);
      right = std::max(right, run.x + run.length);
    }
    window = {window.x, runs.front().y, std::max(right - window.x, 1), runs.back().y + 1 - runs.front().y};
  }

  void add_line(const Colour* old, const Colour* now, int y, int width) {
    constexpr int kStride = 32;
    const auto same = [&](int x, int count) { return std::memcmp(old + x, now + x, count * sizeof(Colour)) == 0; };
    if (same(0, width)) return;
    for (int first = 0; first < width; first += kStride) {
      const int end = std::min(first + kStride, width);
      if (same(first, end - first)) continue;
      for (int x = first; x < end; ++x) {
        if (old[x] == now[x]) continue;
        if (runs.empty() || runs.back().y != y || runs.back().x + runs.back().length != x) runs.push_back({x, y, 0});
        ++runs.back().length;
      }
    }
  }

  std::vector<PixelRun> runs;
  std::vector<Colour> colours;  // Of the runs' pixels, in their order.
  Rectangle window;
};

std::string compressed_frame(const FrameChanges& changes, const IndexedColours& indexed, int index_bits) {
  const Rectangle window = changes.window;
  LzwEncoder encoder(index_bits, static_cast<std::uint8_t>(indexed.palette.size()));
  auto index = indexed.indexes.begin();
  std::size_t done = 0;
  for (const PixelRun run : changes.runs) {
    const std::size_t start = static_cast<std::size_t>(run.y - window.y) * window.width + (run.x - window.x);
    encoder.add_transparent(start - done);
    for (int i = 0; i < run.length; ++i) encoder.add(*index++);
    done = start + run.length;
  }
  encoder.add_transparent(static_cast<std::size_t>(window.width) * window.height - done);
  return encoder.finish();
}

}  // namespace

class GifWriter::Encoder {
 public:
  Encoder(const std::string& path, int frames_per_second) : file_(path), frames_per_second_(frames_per_second) {}

  void add(const Image& frame) {
    if (frames_ == 0) {
      write_head(frame);
    } else if (frame.width() != shown_.width() || frame.height() != shown_.height()) {
      throw std::invalid_argument("the frames of a GIF differ in size");
    }
    const FrameChanges changes(shown_, frame);
    // Colours that cover large areas stay exact, or a background would show where cells have been.
    if (changes.colours.size() > frame.pixels().size() / 4) {
      backgrounds_ = commonest_colours(frame.pixels(), kMostBackgrounds, frame.pixels().size() / 2000);
    }
    const IndexedColours indexed = quantize(changes.colours, kGifColours, backgrounds_);
    const int index_bits = std::max(2, static_cast<int>(std::bit_width(indexed.palette.size())));
    // Delays are in hundredths of a second, and what one leaves over goes to the next.
    const std::uint64_t delay = (frames_ + 1) * 100 / frames_per_second_ - frames_ * 100 / frames_per_second_;
    constexpr int kLeftInPlace = 1 << 2;
    constexpr int kOwnPalette = 1 << 7;
    const int has_transparency = frames_ > 0 ? 1 : 0;
    file_.write("\x21\xF9\x04" + little_endian(kLeftInPlace | has_transparency, 1) + little_endian(delay, 2) +
                little_endian(indexed.palette.size(), 1) + '\0');
    const Rectangle window = changes.window;
    file_.write(',' + little_endian(window.x, 2) + little_endian(window.y, 2) + little_endian(window.width, 2) +
                little_endian(window.height, 2) + little_endian(kOwnPalette | (index_bits - 1), 1));
    std::vector<Colour> palette = indexed.palette;
    palette.resize(std::size_t{1} << index_bits);
    file_.write(palette.data(), palette.size() * sizeof(Colour));
    file_.write(little_endian(index_bits, 1));
    write_blocks(compressed_frame(changes, indexed, index_bits));
    ++frames_;
  }

  void finish() {
    if (frames_ == 0) throw std::logic_error("a GIF needs a frame");
    file_.write(";");
    file_.commit();
  }

 private:
  void write_head(const Image& frame) {
    if (frame.pixels().empty() || std::max(frame.width(), frame.height()) > UINT16_MAX) {
      throw std::invalid_argument("a GIF's sides are 1 to 65,535 pixels");
    }
    constexpr int kEightBitsAColour = 7 << 4;
    file_.write("GIF89a" + little_endian(frame.width(), 2) + little_endian(frame.height(), 2) +
                little_endian(kEightBitsAColour, 3));
    file_.write("\x21\xFF\x0BNETSCAPE2.0");
    write_blocks(little_endian(1, 3));  // It loops for ever.
  }

  void write_blocks(std::string_view bytes) {
    while (!bytes.empty()) {
      const std::string_view block = bytes.substr(0, 255);
      file_.write(little_endian(block.size(), 1));
      file_.write(block);
      bytes.remove_prefix(block.size());
    }
    file_.write(little_endian(0, 1));
  }

  OutputFile file_;
  int frames_per_second_;
  std::uint64_t frames_ = 0;
  Image shown_;
  std::vector<Colour> backgrounds_;
};

GifWriter::GifWriter(const std::string& path, int frames_per_second) {
  check_picture(Scenario(Shape{}), {.frames_per_second = frames_per_second});
  encoder_ = std::make_unique<Encoder>(path, frames_per_second);
}

GifWriter::~GifWriter() = default;

void GifWriter::add(const Image& frame) { encoder_->add(frame); }

void GifWriter::finish() { encoder_->finish(); }

}  // namespace vida
