#include "syntagma/pipeline/comparisons.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_pipeline_comparisons() {
  is<ResultTable>(compare_runs(arg<const ResultTable&>(), arg<const ResultTable&>()));
}

}  // namespace api
