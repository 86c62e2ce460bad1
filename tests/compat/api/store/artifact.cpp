#include "syntagma/store/artifact.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Manifest::File& self) {
  static_assert(copies<Manifest::File>);
  makes<Manifest::File>({});
  makes<Manifest::File>({.name = field<std::string>(self.name),
                         .bytes = field<std::uint64_t>(self.bytes),
                         .modified = field<std::int64_t>(self.modified)});
  makes<Manifest::File>({like(self.name), like(self.bytes), like(self.modified)});
}

void use(Manifest& self) {
  static_assert(copies<Manifest>);
  makes<Manifest>({});
  makes<Manifest>(
      {.stage = field<std::string>(self.stage),
       .settings = field<std::vector<std::pair<std::string, std::string>>>(self.settings),
       .parents = field<Texts>(self.parents),
       .warnings = field<Texts>(self.warnings),
       .seconds = field<double>(self.seconds),
       .imbalance = field<double>(self.imbalance),
       .peak_bytes = field<std::uint64_t>(self.peak_bytes),
       .files = field<std::vector<Manifest::File>>(self.files)});
  makes<Manifest>({like(self.stage), like(self.settings), like(self.parents), like(self.warnings),
                   like(self.seconds), like(self.imbalance), like(self.peak_bytes),
                   like(self.files)});
}

void use(PartId& self, const PartId& view) {
  static_assert(copies<PartId>);
  makes<PartId>({});
  makes<PartId>({.round = field<std::size_t>(self.round), .index = field<std::size_t>(self.index)});
  makes<PartId>({like(self.round), like(self.index)});
  is<bool>(view < self);
  is<bool>(view == self);
}

void use(Artifact&, const Artifact& view) {
  static_assert(copies<Artifact>);
  makes<Artifact>({});
  makes<Artifact>(Artifact(arg<std::filesystem::path>()));
  is<Artifact>(Artifact::open(arg<const std::filesystem::path&>()));
  is<const std::filesystem::path&>(view.folder());
  is<std::string>(view.name());
  is<std::string>(view.stage());
  is<H5Reader>(view.part(arg<std::size_t>()));
  is<H5Reader>(view.part(arg<std::size_t>(), arg<std::size_t>()));
  is<H5Reader>(view.result());
  is<std::size_t>(view.parts());
  is<std::size_t>(view.parts(arg<std::size_t>()));
  is<std::optional<Manifest>>(view.manifest());
  is<std::vector<Artifact>>(view.parents());
  view.write_part(arg<PartId>(), arg<std::size_t>(), arg<const std::function<void(H5Writer&)>&>());
  view.write_result(arg<const std::function<void(H5Writer&)>&>());
  is<std::vector<PartId>>(view.existing_parts());
  view.complete(arg<Manifest>(), arg<const std::function<bool(std::size_t)>&>());
  view.verify(arg<const Manifest&>());
  is<std::filesystem::path>(view.path_of(arg<PartId>()));
  view.remove();
}

void use_store_artifact() {
  is<std::string>(to_text(arg<const Manifest&>()));
  is<Manifest>(read_manifest(arg<const std::filesystem::path&>()));
}

}  // namespace api
