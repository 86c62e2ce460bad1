#include "syntagma/pipeline/memory_limit.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_pipeline_memory_limit() {
  is<Key<std::string>>(kSlurmMemory);
  is<std::optional<double>>(size_setting(arg<const Settings&>(), arg<const Key<std::string>&>()));
  is<double>(available_memory());
  check_memory(arg<const JobPlan&>(), arg<const StageReports&>(), arg<double>());
}

}  // namespace api
