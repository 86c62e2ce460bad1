#include "syntagma/pipeline/stages/verbs.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(TrainedVerbs&, const TrainedVerbs& view) {
  static_assert(copies<TrainedVerbs>);
  makes<TrainedVerbs>(TrainedVerbs(arg<Artifact>()));
  is<const StringIndex&>(view.keys());
  is<const Integers&>(view.triples());
  is<Verb>(view.load(arg<std::uint32_t>()));
  is<std::shared_ptr<const Verb>>(view.background());
}

void use_pipeline_stages_verbs() {
  is<Key<double>>(kVerbsHeldOut);
  is<bool>(trains_benchmark_verbs_only(arg<Planner&>()));
  is<const Stage&>(plan_verbs(arg<Planner&>(), arg<const std::string&>(), arg<const Stage&>(),
                              arg<const Stage&>()));
  write_verb(arg<H5Writer&>(), arg<const std::string&>(), arg<const Verb&>());
  is<Composer>(make_composer(arg<const Join&>(), arg<const ComposeSettings&>(),
                             arg<const Artifact&>(), arg<const Artifact*>()));
  is<Composer>(load_composer(arg<std::span<const Artifact>>()));
  export_verbs(arg<const Artifact&>(), arg<const ExportRequest&>());
}

}  // namespace api
