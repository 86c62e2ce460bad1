#include "syntagma/pipeline/stages/learner.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Learned& self) {
  static_assert(copies<Learned>);
  is<std::size_t&>(self.chosen);
  is<Machine&>(self.machine);
  is<std::string&>(self.metric);
  is<Numbers&>(self.scores);
  is<std::vector<Prediction>&>(self.held_out);
  is<std::vector<Prediction>&>(self.nested);
  makes<Learned>(Learned(arg<const Artifact&>()));
}

void use_pipeline_stages_learner() {
  static_assert(std::is_same_v<Machine, std::variant<SvmModel, LinearModel>>);
  is<Prediction>(predict(arg<const Machine&>(), arg<std::span<const float>>()));
  for_each_candidate(arg<Planner&>(), arg<const std::function<void()>&>());
  is<const Stage&>(
      plan_learner(arg<Planner&>(), arg<const DataSplit&>(), arg<bool>(), arg<std::size_t>()));
}

}  // namespace api
