#include "cli/heap.hpp"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdint>
#include <new>

namespace pipefit {

void prefer_huge_pages() {
  constexpr int mib = 1 << 20, reserve = 256 * mib;
  constexpr std::uintptr_t huge_page = std::uintptr_t{2} * mib;
  if (rlimit addresses{}; getrlimit(RLIMIT_AS, &addresses) != 0 || addresses.rlim_cur != RLIM_INFINITY)
    return;
  // One small request then grows the heap by the whole reserve, which takes no memory until it is used.
  mallopt(M_MMAP_THRESHOLD, 32 * mib);
  mallopt(M_TRIM_THRESHOLD, 2 * reserve);
  mallopt(M_TOP_PAD, reserve);
  auto* start = static_cast<char*>(sbrk(0));
  void* volatile request = ::operator new(huge_page, std::nothrow);
  ::operator delete(request);
  mallopt(M_TOP_PAD, mib);
  start += -reinterpret_cast<std::uintptr_t>(start) % huge_page;
  if (const char* end = static_cast<char*>(sbrk(0)); end > start) madvise(start, end - start, MADV_HUGEPAGE);
}

}  // namespace pipefit
