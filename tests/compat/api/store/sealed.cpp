#include "syntagma/store/sealed.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(DamagedFile&, const DamagedFile& view) {
  static_assert(std::is_base_of_v<std::runtime_error, DamagedFile>);
  static_assert(copies<DamagedFile>);
  makes<DamagedFile>(DamagedFile(arg<const std::filesystem::path&>()));
  is<const std::filesystem::path&>(view.path());
}

void use_store_sealed() {
  is<int>(kFormatVersion);
  require_known_format(arg<const std::filesystem::path&>(), arg<std::int64_t>());
  is<std::size_t>(kSealBytes);
  seal(arg<H5Writer&>());
  is<bool>(has_seal(arg<const std::filesystem::path&>()));
  verify_seal(arg<const std::filesystem::path&>());
}

}  // namespace api
