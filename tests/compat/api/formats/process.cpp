#include "syntagma/formats/process.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(TemporaryFolder&, const TemporaryFolder& view) {
  makes<TemporaryFolder>({});
  is<std::filesystem::path>(view / arg<const std::string&>());
}

void use(ProcessTimeout&) {
  static_assert(std::is_base_of_v<std::runtime_error, ProcessTimeout>);
  static_assert(copies<ProcessTimeout>);
  makes<ProcessTimeout>(ProcessTimeout(arg<const std::string&>()));
}

void use(MachineSlot&) { makes<MachineSlot>({arg<const std::string&>(), arg<std::size_t>()}); }

void use_formats_process() {
  is<std::vector<std::string>>(command_words(arg<const std::string&>()));
  run_process(arg<std::span<const std::string>>(), arg<const std::filesystem::path&>(),
              arg<const std::filesystem::path&>());
  run_process(arg<std::span<const std::string>>(), arg<const std::filesystem::path&>(),
              arg<const std::filesystem::path&>(), arg<std::size_t>());
}

}  // namespace api
