#include "syntagma/pipeline/execute.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(ExecuteOptions& self) {
  static_assert(copies<ExecuteOptions>);
  makes<ExecuteOptions>({});
  makes<ExecuteOptions>({.keep_models = field<bool>(self.keep_models),
                         .targets = field<std::optional<std::vector<std::uint32_t>>>(self.targets),
                         .admit = field<std::function<void(const StageReports&)>>(self.admit),
                         .snapshot = field<std::function<void()>>(self.snapshot),
                         .conclude = field<std::function<void(const StageReports&)>>(self.conclude),
                         .quiet_failures = field<bool>(self.quiet_failures)});
  makes<ExecuteOptions>({like(self.keep_models), like(self.targets), like(self.admit),
                         like(self.snapshot), like(self.conclude), like(self.quiet_failures)});
}

void use_pipeline_execute() {
  build_graph(arg<const World&>(), arg<Graph&>(), arg<const std::function<void()>&>());
  prepare_output(arg<const Graph&>());
  execute(arg<const World&>(), arg<const Graph&>(), arg<const ExecuteOptions&>());
  request_stop();
  run_stages(arg<const World&>(), arg<const std::filesystem::path&>(), arg<const Settings&>(),
             arg<const std::function<void(Planner&)>&>(), arg<const std::function<void()>&>());
}

}  // namespace api
