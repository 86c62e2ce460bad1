#include "syntagma/pipeline/survey.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(StageReport& self, const StageReport& view) {
  static_assert(copies<StageReport>);
  makes<StageReport>({});
  makes<StageReport>({.state = field<StageReport::State>(self.state),
                      .cached = field<bool>(self.cached),
                      .damaged = field<bool>(self.damaged),
                      .failure = field<Failure>(self.failure),
                      .log = field<std::string>(self.log),
                      .warnings = field<Texts>(self.warnings),
                      .seconds = field<double>(self.seconds),
                      .imbalance = field<double>(self.imbalance),
                      .peak_bytes = field<std::uint64_t>(self.peak_bytes),
                      .messages = field<std::uint64_t>(self.messages),
                      .message_bytes = field<std::uint64_t>(self.message_bytes)});
  makes<StageReport>({like(self.state), like(self.cached), like(self.damaged), like(self.failure),
                      like(self.log), like(self.warnings), like(self.seconds), like(self.imbalance),
                      like(self.peak_bytes), like(self.messages), like(self.message_bytes)});
  static_assert(static_cast<int>(StageReport::State::waiting) == 0);
  static_assert(static_cast<int>(StageReport::State::running) == 1);
  static_assert(static_cast<int>(StageReport::State::done) == 2);
  static_assert(static_cast<int>(StageReport::State::failed) == 3);
  static_assert(static_cast<int>(StageReport::State::unneeded) == 4);
  is<bool>(view.finished());
}

void use(LaunchNotes&, const LaunchNotes& view) {
  makes<LaunchNotes>(LaunchNotes(arg<const Graph&>()));
  view.running(arg<const StageReports&>());
  view.failed(arg<std::uint32_t>(), arg<const Failure&>());
  view.retrying(arg<const StageReports&>());
}

void use_pipeline_survey() {
  static_assert(std::is_same_v<StageReports, std::vector<StageReport>>);
  is<StageReports>(survey(arg<const Graph&>(), arg<bool>()));
  read_notes(arg<const Graph&>(), arg<StageReports&>());
  is<bool>(has_live_job(arg<const std::filesystem::path&>()));
  is<std::string>(host_name());
}

}  // namespace api
