#include "system/pages.h"

#include <sys/mman.h>

#include <cstdlib>
#include <new>

namespace vida {
namespace {

/// Clearing this much takes about as long as mapping it and touching one page.
constexpr std::size_t kMostHeapBytes = 96 << 10;

}  // namespace

void Unmap::operator()(void* start) const {
  if (bytes <= kMostHeapBytes) return std::free(start);
  munmap(start, bytes);
}

Mapping map_zeroed(std::size_t bytes) {
  void* start = bytes <= kMostHeapBytes
                    ? std::calloc(bytes, 1)
                    : mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the system's own constant.
  if (start == nullptr || start == MAP_FAILED) throw std::bad_alloc();
  return Mapping(start, Unmap{bytes});
}

void advise_huge_pages([[maybe_unused]] const Mapping& mapping, [[maybe_unused]] bool wanted) {
#ifdef MADV_HUGEPAGE
  const std::size_t bytes = mapping.get_deleter().bytes;
  // Only advice: failing changes nothing.
  if (bytes > kMostHeapBytes) madvise(mapping.get(), bytes, wanted ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
#endif
}

}  // namespace vida
