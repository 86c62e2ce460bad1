#include "syntagma/core/files.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(PendingFile& self, const PendingFile& view) {
  makes<PendingFile>(PendingFile(arg<std::filesystem::path>()));
  is<const std::filesystem::path&>(view.path());
  self.replace();
  self.publish();
  is<bool>(PendingFile::is_pending(arg<const std::filesystem::path&>()));
}

void use_core_files() {
  write_file(arg<const std::filesystem::path&>(), arg<std::string_view>());
  is<std::string>(read_file(arg<const std::filesystem::path&>()));
}

}  // namespace api
