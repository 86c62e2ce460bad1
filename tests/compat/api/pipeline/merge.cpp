#include "syntagma/pipeline/merge.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_pipeline_merge() {
  merge_results(arg<const std::vector<std::filesystem::path>&>(),
                arg<const std::filesystem::path&>());
}

}  // namespace api
