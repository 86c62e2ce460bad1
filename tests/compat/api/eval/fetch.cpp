#include "syntagma/eval/fetch.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(PublicFile& self) {
  static_assert(copies<PublicFile>);
  makes<PublicFile>({});
  makes<PublicFile>({.path = field<std::string>(self.path),
                     .sha256 = field<std::string>(self.sha256),
                     .copy = field<std::string>(self.copy),
                     .publisher = field<std::string>(self.publisher)});
  makes<PublicFile>({like(self.path), like(self.sha256), like(self.copy), like(self.publisher)});
}

void use(PublicBenchmark& self, const PublicBenchmark& view) {
  static_assert(copies<PublicBenchmark>);
  makes<PublicBenchmark>({});
  makes<PublicBenchmark>({.name = field<std::string>(self.name),
                          .citation = field<std::string>(self.citation),
                          .licence = field<std::string>(self.licence),
                          .copies = field<std::string>(self.copies),
                          .files = field<std::vector<PublicFile>>(self.files)});
  makes<PublicBenchmark>({like(self.name), like(self.citation), like(self.licence),
                          like(self.copies), like(self.files)});
  is<std::vector<std::string>>(view.addresses(arg<const PublicFile&>()));
}

void use_eval_fetch() {
  is<const std::vector<PublicBenchmark>&>(public_benchmarks());
  is<std::string>(sha256(arg<std::string_view>()));
  is<bool>(fetch_file(arg<const std::vector<std::string>&>(), arg<const std::string&>(),
                      arg<const std::filesystem::path&>()));
}

}  // namespace api
