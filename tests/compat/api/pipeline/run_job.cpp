#include "syntagma/pipeline/run_job.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(RunOutcome& self) {
  static_assert(copies<RunOutcome>);
  makes<RunOutcome>({});
  makes<RunOutcome>({.status = field<int>(self.status), .stopped = field<bool>(self.stopped)});
  makes<RunOutcome>({like(self.status), like(self.stopped)});
}

void use_pipeline_run_job() {
  is<RunOutcome>(run_job(arg<const World&>(), arg<const JobPlan&>()));
  is<RunOutcome>(run_job(arg<const World&>(), arg<const JobPlan&>(),
                         arg<const std::optional<std::vector<std::uint32_t>>&>()));
  is<RunOutcome>(gather_job(arg<const World&>(), arg<const JobPlan&>()));
}

}  // namespace api
