#include "syntagma/pipeline/slurm.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(SlurmRequest& self) {
  static_assert(copies<SlurmRequest>);
  makes<SlurmRequest>({});
  makes<SlurmRequest>({.array = field<bool>(self.array),
                       .array_tasks = field<std::size_t>(self.array_tasks),
                       .throttle = field<std::size_t>(self.throttle),
                       .array_ranks = field<std::size_t>(self.array_ranks),
                       .warning_seconds = field<std::size_t>(self.warning_seconds),
                       .max_restarts = field<std::size_t>(self.max_restarts),
                       .requeue = field<bool>(self.requeue),
                       .memory = field<std::optional<double>>(self.memory),
                       .modules = field<Texts>(self.modules),
                       .launcher = field<Texts>(self.launcher),
                       .options = field<Texts>(self.options)});
  makes<SlurmRequest>({like(self.array), like(self.array_tasks), like(self.throttle),
                       like(self.array_ranks), like(self.warning_seconds), like(self.max_restarts),
                       like(self.requeue), like(self.memory), like(self.modules),
                       like(self.launcher), like(self.options)});
}

void use(BatchScript& self) {
  static_assert(copies<BatchScript>);
  makes<BatchScript>({});
  makes<BatchScript>({.path = field<std::filesystem::path>(self.path),
                      .text = field<std::string>(self.text),
                      .options = field<Texts>(self.options)});
  makes<BatchScript>({like(self.path), like(self.text), like(self.options)});
}

void use_pipeline_slurm() {
  is<SlurmRequest>(
      slurm_request(arg<const Job&>(), arg<const std::filesystem::path&>(), arg<const Texts&>()));
  is<std::vector<BatchScript>>(batch_scripts(arg<const JobPlan&>(), arg<const SlurmRequest&>(),
                                             arg<const std::filesystem::path&>(),
                                             arg<const std::filesystem::path&>()));
  is<std::string>(shell_word(arg<std::string_view>()));
  is<std::size_t>(slurm_array_limit());
  is<Texts>(submit_scripts(arg<const std::vector<BatchScript>&>()));
  is<Texts>(queued_jobs(arg<const std::filesystem::path&>()));
  is<const char*>(kJobIdsFile);
}

}  // namespace api
