#include "syntagma/pipeline/gather.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Launch& self) {
  static_assert(copies<Launch>);
  makes<Launch>({});
  makes<Launch>({.ranks = field<int>(self.ranks), .hosts = field<std::string>(self.hosts)});
  makes<Launch>({like(self.ranks), like(self.hosts)});
}

void use_pipeline_gather() {
  is<std::pair<std::string_view, const StageReport*>>(
      run_status(arg<const Run&>(), arg<const StageReports&>()));
  gather_results(arg<const JobPlan&>(), arg<const StageReports&>(), arg<const Launch&>());
}

}  // namespace api
