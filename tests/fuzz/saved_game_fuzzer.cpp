// Any bytes are refused, or are a game that can be played on and restarted. Chance never gets past a checksum, so
// an input that is not itself a saved game is taken as the contents of its chunks, with "|chunk|" between them, and
// with
// "|2|" before those of version 2.

#include <string>
#include <vector>

#include "formats/saved/saved_chunks.h"
#include "formats/saved/saved_game.h"
#include "vida/error.h"

namespace vida {
namespace {

std::string wrapped_in_chunks(std::string_view contents) {
  constexpr std::string_view kBetween = "|chunk|";
  constexpr std::string_view kSecondVersion = "|2|";
  const std::uint32_t version = contents.starts_with(kSecondVersion) ? 2 : 1;
  if (version == 2) contents.remove_prefix(kSecondVersion.size());
  std::vector<std::string_view> chunks;
  for (std::size_t end = 0; (end = contents.find(kBetween)) != std::string_view::npos;) {
    chunks.push_back(contents.substr(0, end));
    contents.remove_prefix(end + kBetween.size());
  }
  chunks.push_back(contents);
  std::string file;
  ChunkWriter writer([&](std::string_view bytes) { file += bytes; }, version);
  for (std::size_t i = 0; i < chunks.size(); ++i) writer.write(i, compress_chunk(chunks[i]));
  writer.finish();
  return file;
}

}  // namespace
}  // namespace vida

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace vida;
  const std::string input(reinterpret_cast<const char*>(data), size);
  try {
    const SavedGame saved(
        Source::from_bytes(input.starts_with('\x89') ? input : wrapped_in_chunks(input), "fuzz.vida"));
    if (saved.scenario().shape.cells() > 100'000 || saved.figures().alive > 100'000) return 0;
    GameOptions options;
    options.threads = 1;
    saved.load(options).advance();
    Game(saved.scenario(), options).advance();
  } catch (const InputError&) {
    // Being refused is right for most inputs.
  }
  return 0;
}
