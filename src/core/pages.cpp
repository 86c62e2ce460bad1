#include "core/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <memory>

namespace syntagma {

void map_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_POPULATE_WRITE
  const std::size_t before =
      reinterpret_cast<std::uintptr_t>(memory) % static_cast<std::size_t>(::getpagesize());
  ::madvise(static_cast<char*>(memory) - before, before + bytes, MADV_POPULATE_WRITE);
#endif
}

void advise_huge_pages(void* memory, std::size_t bytes) {
  constexpr std::size_t kHugePage = 2 << 20;
  if (std::align(kHugePage, kHugePage, memory, bytes) != nullptr)
    ::madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
}

}  // namespace syntagma
