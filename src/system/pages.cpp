#include "system/pages.h"

#include <sys/mman.h>

#include <new>

namespace vida {

void Unmap::operator()(void* start) const { munmap(start, bytes); }

Mapping map_zeroed(std::size_t bytes, [[maybe_unused]] bool dense) {
  void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr): the system's own constant.
#ifdef MADV_HUGEPAGE
  madvise(start, bytes, dense ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);  // Only advice: failing changes nothing.
#endif
  return Mapping(start, Unmap{bytes});
}

}  // namespace vida
