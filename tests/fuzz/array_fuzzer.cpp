#include "pattern_checks.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return vida::fuzz::check_reader(data, size, vida::FileKind::array);
}
