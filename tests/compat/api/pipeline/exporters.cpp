#include "syntagma/pipeline/exporters.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(ExportRequest& self) {
  static_assert(copies<ExportRequest>);
  makes<ExportRequest>({});
  makes<ExportRequest>({.output = field<std::filesystem::path>(self.output),
                        .format = field<std::string>(self.format),
                        .expand = field<bool>(self.expand),
                        .only = field<Texts>(self.only)});
  makes<ExportRequest>({like(self.output), like(self.format), like(self.expand), like(self.only)});
}

void use_pipeline_exporters() { export_artifact(arg<const Artifact&>(), arg<ExportRequest>()); }

}  // namespace api
