#include "formats/io/foreign_files.h"

#include <algorithm>
#include <array>

#include "text/translate.h"
#include "vida/error.h"

namespace vida {
namespace {

using std::string_view_literals::operator""sv;

struct ForeignSignature {
  std::string_view start;
  std::string_view message;
};

constexpr std::string_view kIsPicture = translatable("{}: this is a picture, not a scenario, a pattern or a cell list");
constexpr std::string_view kIsCompressed =
    translatable("{}: it is compressed in a way other than gzip; unpack it first");
constexpr std::string_view kIsDocument = translatable("{}: this is a formatted document; save it as plain text");

constexpr auto kForeignSignatures = std::to_array<ForeignSignature>({
    {"\x89PNG", kIsPicture},
    {"GIF87a", kIsPicture},
    {"GIF89a", kIsPicture},
    {"\xff\xd8\xff", kIsPicture},
    {"II*\0"sv, kIsPicture},
    {"MM\0*"sv, kIsPicture},
    {"/* XPM */", kIsPicture},
    {"%PDF-", kIsDocument},
    {"{\\rtf", kIsDocument},
    {"PK\x03\x04",
     translatable("{}: this is a spreadsheet, a document or a zip archive; save it as CSV, or unpack it")},
    {"\xd0\xcf\x11\xe0", translatable("{}: this is an Excel or Word file; save it as CSV or plain text")},
    {"\x93NUMPY", translatable("{}: this is a NumPy array, not text")},
    {"\x1f\x8b", translatable("{}: it is gzipped twice; unzip it first")},
    {"\x89VIDA", translatable("{}: this saved game is zipped or altered; it can be read only as vida wrote it")},
    {"\x28\xb5\x2f\xfd", kIsCompressed},
    {"\xfd\x37zXZ", kIsCompressed},
    {"7z\xbc\xaf", kIsCompressed},
    {"BZh91AY", kIsCompressed},
});

/// BMP, WebP, HEIC, AVIF and the Netpbm formats, whose marks are short or not at the very start.
bool is_other_picture(std::string_view start) {
  if (start.size() < 12) return false;
  const bool netpbm = start[0] == 'P' && start[1] >= '2' && start[1] <= '6' && start[2] == '\n' &&
                      (start[1] == '4' || start.find("\n255\n") != std::string_view::npos);
  const std::string_view brand = start.substr(8, 4);
  return (start.starts_with("BM") && start.substr(6, 4) == "\0\0\0\0"sv) || netpbm ||
         (start.starts_with("RIFF") && brand == "WEBP") ||
         (start.substr(4, 4) == "ftyp" && (brand == "heic" || brand == "avif"));
}

}  // namespace

void refuse_foreign_file(std::string_view start, const std::string& name) {
  for (const ForeignSignature& signature : kForeignSignatures) {
    if (start.starts_with(signature.start)) throw InputError(tr(signature.message, name));
  }
  if (is_other_picture(start)) throw InputError(tr(kIsPicture, name));
}

void refuse_binary_file(std::string_view start, const std::string& name) {
  const auto controls = std::count_if(start.begin(), start.end(), [](char byte) {
    return static_cast<unsigned char>(byte) < ' ' && "\t\n\r\f\x1a\x1b"sv.find(byte) == std::string_view::npos;
  });
  if (static_cast<std::size_t>(controls) * 25 > start.size()) {
    throw InputError(tr("{}: this is a binary file, not a scenario, a pattern or a cell list", name));
  }
}

}  // namespace vida
