#include "syntagma/pipeline/sources.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Source& self, const Source& view) {
  static_assert(copies<Source>);
  makes<Source>({});
  makes<Source>({.path = field<std::filesystem::path>(self.path),
                 .bytes = field<std::uint64_t>(self.bytes),
                 .content = field<std::uint64_t>(self.content)});
  makes<Source>({like(self.path), like(self.bytes), like(self.content)});
  is<std::uint64_t>(view.digest());
}

void use(Sources& self, const Sources& view) {
  static_assert(copies<Sources>);
  makes<Sources>({});
  makes<Sources>({.files = field<std::vector<Source>>(self.files),
                  .bytes = field<std::uint64_t>(self.bytes),
                  .content = field<std::uint64_t>(self.content)});
  makes<Sources>({like(self.files), like(self.bytes), like(self.content)});
  is<std::uint64_t>(view.digest());
}

void use(SourceIndex& self, const SourceIndex& view) {
  static_assert(copies<SourceIndex>);
  makes<SourceIndex>({});
  is<const Source&>(self.file(arg<const std::filesystem::path&>(), arg<const Location&>()));
  is<const Sources&>(self.files(arg<const Paths&>(), arg<const Location&>()));
  is<std::string>(view.known());
  self.learn(arg<std::string_view>());
  is<bool>(view.changed());
}

void use_pipeline_sources() {
  is<std::string>(resolve_path(arg<std::string_view>(), arg<const std::filesystem::path&>(),
                               arg<const Location&>()));
  is<std::vector<std::filesystem::path>>(match_files(arg<const std::string&>()));
}

}  // namespace api
