#include "syntagma/pipeline/planner.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

struct PlannedStage : Stage {
  static constexpr std::string_view kName = "planned";
  static constexpr int kVersion = 1;
  PlannedStage(Planner&, const Stage&, int) {}
};

struct NotesItself {
  void note_in(Planner&) const {}
};

void use(Shared<Texts>& self, const Shared<Texts>& view) {
  makes<Shared<Texts>>({.value = field<std::shared_ptr<const Texts>>(self.value),
                        .inputs = field<std::uint64_t>(self.inputs)});
  is<const Texts&>(*view);
  is<const Texts*>(view.operator->());
  is<std::uint64_t>(view.digest());
}

void use(RunPlan& self) {
  static_assert(copies<RunPlan>);
  makes<RunPlan>({});
  makes<RunPlan>({.stages = field<std::vector<std::uint32_t>>(self.stages),
                  .reports = field<std::vector<std::uint32_t>>(self.reports),
                  .job_reports = field<std::vector<std::uint32_t>>(self.job_reports),
                  .read = field<std::vector<bool>>(self.read)});
  makes<RunPlan>({like(self.stages), like(self.reports), like(self.job_reports), like(self.read)});
}

void use(Planner& self, const Planner& view) {
  static_assert(copies<Planner>);
  makes<Planner>({arg<Graph&>(), arg<const Job&>(), arg<Settings>()});
  is<const Job&>(view.job());
  is<bool>(view.is_set(arg<const AnyKey&>()));
  is<bool>(view.was_read(arg<const AnyKey&>()));
  is<Location>(view.where(arg<const AnyKey&>()));
  is<const Sources&>(self.files(arg<const Key<Paths>&>()));
  is<const Sources&>(self.files(arg<const Benchmark&>(), arg<const Key<Paths>&>()));
  is<const Source&>(self.file(arg<const std::filesystem::path&>()));
  self.with_candidate(arg<std::size_t>(), arg<const std::function<void()>&>());
  self.report(arg<const Stage&>());
  self.report_once(arg<const Stage&>());
  is<RunPlan>(arg<Planner&&>().finish());
  is<const PlannedStage&>(self.stage<PlannedStage>(arg<const Stage&>(), arg<int>()));
  is<const double&>(self.get(arg<const Key<double>&>()));
  is<const double&>(self.get(arg<const Benchmark&>(), arg<const Key<double>&>()));
  is<const double&>(self.peek(arg<const Key<double>&>()));
  self.note(arg<const Stage&>());
  self.note(arg<const Stage*>());
  self.note(arg<const Benchmark&>());
  self.note(arg<const Source&>());
  self.note(arg<NotesItself>());
  self.note(arg<std::string>());
  self.note(arg<double>());
  self.note(arg<Lifetime>());
  self.note(arg<std::optional<int>>());
  self.note(arg<Texts>());
  is<Shared<int>>(self.once(arg<std::string_view>(), arg<std::uint64_t>(), [] { return 1; }));
}

}  // namespace api
