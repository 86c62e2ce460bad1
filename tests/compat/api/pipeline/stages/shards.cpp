#include "syntagma/pipeline/stages/shards.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_pipeline_stages_shards() {
  is<const Stage&>(plan_shards(arg<Planner&>(), arg<const Texts&>(), arg<const RawTextOptions&>(),
                               arg<const std::filesystem::path&>()));
}

}  // namespace api
