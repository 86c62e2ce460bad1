#include "core/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>

namespace syntagma {

void map_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_POPULATE_WRITE
  const std::size_t before =
      reinterpret_cast<std::uintptr_t>(memory) % static_cast<std::size_t>(::getpagesize());
  ::madvise(static_cast<char*>(memory) - before, before + bytes, MADV_POPULATE_WRITE);
#endif
}

}  // namespace syntagma
