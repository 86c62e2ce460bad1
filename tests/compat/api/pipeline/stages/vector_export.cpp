#include "syntagma/pipeline/stages/vector_export.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_pipeline_stages_vector_export() {
  export_vectors(arg<const Artifact&>(), arg<const ExportRequest&>());
}

}  // namespace api
