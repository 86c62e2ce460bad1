// libFuzzer's entry to the target that FUZZ_TARGET names.
#include <cstdint>

#include "fuzz/fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  syntagma::fuzz::run(syntagma::fuzz::FUZZ_TARGET, {reinterpret_cast<const char*>(data), size});
  return 0;
}
