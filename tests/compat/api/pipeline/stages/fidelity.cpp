#include "syntagma/pipeline/stages/fidelity.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_pipeline_stages_fidelity() {
  is<const Stage&>(plan_fidelity(arg<Planner&>(), arg<const std::string&>(), arg<const Stage&>(),
                                 arg<std::size_t>(), arg<const Stage*>(), arg<const Stage*>()));
}

}  // namespace api
