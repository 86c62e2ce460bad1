#include "syntagma/pipeline/job_plan.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Run& self) {
  static_assert(copies<Run>);
  makes<Run>({});
  makes<Run>({.id = field<std::string>(self.id),
              .swept = field<Choice>(self.swept),
              .plan = field<RunPlan>(self.plan)});
  makes<Run>({like(self.id), like(self.swept), like(self.plan)});
}

void use(JobPlan& self, const JobPlan& view) {
  static_assert(copies<JobPlan>);
  is<Job&>(self.job);
  is<Graph&>(self.graph);
  is<std::vector<Run>&>(self.runs);
  is<bool&>(self.keep_models);
  is<std::filesystem::path&>(self.folder);
  makes<JobPlan>({arg<Job>(), arg<const std::filesystem::path&>()});
  is<std::filesystem::path>(view.resolved_file());
}

void use_pipeline_job_plan() {
  static_assert(std::is_same_v<Experiment, std::function<void(Planner&)>>);
  plan_runs(arg<JobPlan&>(), arg<const Experiment&>());
  is<std::unique_ptr<JobPlan>>(plan_job(arg<const World&>(), arg<const std::filesystem::path&>(),
                                        arg<const Texts&>(), arg<const std::filesystem::path&>()));
  is<std::vector<std::uint32_t>>(
      shard_stages(arg<const JobPlan&>(), arg<std::size_t>(), arg<std::size_t>()));
  is<std::vector<std::uint32_t>>(shared_stages(arg<const JobPlan&>(), arg<std::size_t>()));
}

}  // namespace api
