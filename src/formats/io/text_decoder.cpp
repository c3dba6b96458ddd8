#include "formats/io/text_decoder.h"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <string_view>
#include <utility>

#include "formats/io/foreign_files.h"
#include "text/numbers.h"
#include "text/system_reason.h"
#include "text/translate.h"
#include "text/utf8.h"
#include "vida/error.h"

namespace vida {
namespace {

constexpr std::size_t kDecoderBlock = 1 << 16;
constexpr std::size_t kSmallFile = 1 << 11;
constexpr std::size_t kLongestCharacter = 4;
constexpr std::size_t kOpeningBytes = 512;

/// iconv's name for the wide encoding that the first character is in, be it a byte order mark or not; else null.
const char* wide_encoding(std::string_view start) {
  using std::string_view_literals::operator""sv;
  if (start.starts_with("\xff\xfe\0\0"sv)) return "UTF-32LE";
  if (start.starts_with("\0\0\xfe\xff"sv)) return "UTF-32BE";
  if (start.starts_with("\xff\xfe") || start.find('\0') == 1) return "UTF-16LE";
  return start.starts_with("\xfe\xff") || start.find('\0') == 0 ? "UTF-16BE" : nullptr;
}

constexpr bool needs_no_tidying(char byte) {
  return static_cast<unsigned char>(byte) < 0x80 && byte != '\r' && byte != '\x1a';
}

}  // namespace

TextDecoder::TextDecoder(const Source& source) : name_(source.name()), input_(source) {
  read_block();
  refuse_foreign_file(std::string_view(stored_).substr(0, kOpeningBytes), name_);
  if (const char* encoding = wide_encoding(std::string_view(stored_).substr(0, 4))) {
    iconv_t opened = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(opened) == -1) {
      throw Error(tr("cannot read {}: {}", name_, system_reason(errno)));
    }
    converter_.reset(opened);
  }
  convert();
  refuse_binary_file(std::string_view(decoded_).substr(0, kOpeningBytes), name_);
}

void TextDecoder::read_block() {
  // Most files are small, and clearing a whole block takes longer than reading them.
  for (const std::size_t wanted : {kSmallFile, kDecoderBlock - kSmallFile}) {
    const std::size_t kept = stored_.size();
    stored_.resize(kept + wanted);
    const std::size_t count = input_.read(std::span(stored_).subspan(kept));
    stored_.resize(kept + count);
    last_block_ = count < wanted;
    if (last_block_) return;
  }
}

void TextDecoder::convert() {
  if (!converter_) {
    decoded_ += stored_;
    return stored_.clear();
  }
  std::size_t in_left = stored_.size();
  std::size_t out_left = 2 * in_left;
  decoded_.resize(decoded_.size() + out_left);
  char* in = stored_.data();
  char* out = decoded_.data() + decoded_.size() - out_left;
  // Half a character waits for the next block. A unit that is no character, as in a comment cut in the middle of an
  // emoji, is left out.
  while (iconv(converter_.get(), &in, &in_left, &out, &out_left) == SIZE_MAX && errno == EILSEQ && in_left >= 2) {
    in += 2;
    in_left -= 2;
  }
  decoded_.resize(decoded_.size() - out_left);
  stored_.erase(0, stored_.size() - in_left);
}

bool TextDecoder::append_more(std::string& text) {
  if (ended_) return false;
  // A character that may go on in the next block is left for it.
  const std::size_t end = decoded_.size() - (last_block_ ? 0 : std::min(kLongestCharacter, decoded_.size()));
  std::size_t next = 0;
  while (next < end) {
    const std::size_t first = next;
    while (returns_ == 0 && next < end && needs_no_tidying(decoded_[next])) ++next;
    text.append(decoded_, first, next - first);
    if (next == end) break;
    const Utf8Character character = first_character(std::string_view(decoded_).substr(next));
    next += character.bytes;
    put(character.code, text);
  }
  decoded_.erase(0, next);
  ended_ = last_block_;
  if (ended_) {
    text.append(returns_, '\n');
  } else {
    read_block();
    convert();
  }
  return true;
}

void TextDecoder::put(char32_t character, std::string& text) {
  // CR CR LF is one line end that was converted twice; as two, it would put empty rows into a .cells file.
  if (character == '\n') returns_ = 0;
  if (character != '\r' || returns_ == 2) text.append(std::exchange(returns_, 0), '\n');
  switch (character) {
    case '\r': ++returns_; break;
    case 0x1A:  // DOS's end of file.
    case 0x200B:
    case 0xFEFF: break;
    case 0xA0:
    case 0x202F: text += ' '; break;
    case 0x2028:
    case 0x2029: text += '\n'; break;
    default: append_utf8(character, text);
  }
}

std::string read_text(const Source& source, std::size_t limit) {
  TextDecoder decoder(source);
  std::string text;
  while (decoder.append_more(text)) {
    if (text.size() > limit) {
      throw InputError(
          tr("{}: the text is longer than the limit of {}", source.name(), byte_size(static_cast<double>(limit))));
    }
  }
  return text;
}

}  // namespace vida
