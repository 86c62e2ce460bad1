#include "syntagma/core/hash.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_core_hash() {
  is<std::uint64_t>(hash_bytes(arg<std::string_view>()));
  is<std::uint64_t>(hash_bytes(arg<std::string_view>(), arg<std::uint64_t>()));
  is<std::uint64_t>(hash_file(arg<const std::filesystem::path&>()));
  is<std::uint64_t>(hash_file(arg<const std::filesystem::path&>(), arg<std::uint64_t>()));
  is<std::uint64_t>(mix(arg<std::uint64_t>()));
  is<std::uint64_t>(combine(arg<std::uint64_t>(), arg<std::uint64_t>()));
  is<std::string>(to_hex(arg<std::uint64_t>()));
  static_assert(mix(0) == 0 && combine(1, 2) != combine(2, 1));
}

}  // namespace api
