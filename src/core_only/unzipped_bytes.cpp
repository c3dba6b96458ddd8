// Without zlib, whoever calls the library unzips.
#include "formats/io/unzipped_bytes.h"

#include <array>
#include <utility>

#include "text/translate.h"
#include "vida/error.h"

namespace vida {

struct UnzippedBytes::Inflater {};

UnzippedBytes::UnzippedBytes(Source source) : source_(std::move(source)) { check_gzip(source_); }

UnzippedBytes::~UnzippedBytes() = default;

std::size_t UnzippedBytes::read(std::span<char> out) {
  const std::size_t count = source_.read_at(offset_, out);
  offset_ += count;
  return count;
}

void check_gzip(const Source& source) {
  std::array<char, 2> first{};
  source.read_at(0, first);
  if (first == std::array{'\x1f', '\x8b'}) throw InputError(tr("{} is a gzip file: unzip it first", source.name()));
}

}  // namespace vida
