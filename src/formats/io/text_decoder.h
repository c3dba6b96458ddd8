// Text as it was saved, turned into UTF-8 with \n line ends.
#pragma once

#include <iconv.h>

#include <cstddef>
#include <memory>
#include <string>
#include <type_traits>

#include "formats/io/source.h"
#include "formats/io/unzipped_bytes.h"

namespace vida {

/// Reads UTF-8, Latin-1, UTF-16 and UTF-32. Byte order marks and zero-width spaces are dropped, and no-break spaces
/// become spaces.
class TextDecoder {
 public:
  /// Throws an InputError that says what the content is if it is not text.
  explicit TextDecoder(const Source& source);

  /// Appends some whole characters, possibly none. Returns false, and appends nothing, at the end.
  bool append_more(std::string& text);

 private:
  void read_block();
  void convert();
  void put(char32_t character, std::string& text);

  std::string name_;
  UnzippedBytes input_;
  /// Null for UTF-8 and Latin-1.
  std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter_{nullptr, iconv_close};
  std::string stored_;   // Read, and not yet converted.
  std::string decoded_;  // Converted, and not yet given.
  bool last_block_ = false;
  bool ended_ = false;
  std::size_t returns_ = 0;  // Carriage returns that wait to see whether a line feed follows.
};

}  // namespace vida
