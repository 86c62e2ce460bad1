#include "syntagma/pipeline/stage.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Task& self) {
  static_assert(copies<Task>);
  makes<Task>({});
  makes<Task>({.cost = field<double>(self.cost),
               .args = field<std::vector<std::uint64_t>>(self.args),
               .round = field<std::size_t>(self.round),
               .index = field<std::size_t>(self.index)});
  makes<Task>({like(self.cost), like(self.args), like(self.round), like(self.index)});
}

void use(Estimate& self) {
  static_assert(copies<Estimate>);
  makes<Estimate>({});
  makes<Estimate>({.memory = field<double>(self.memory),
                   .disk = field<double>(self.disk),
                   .seconds = field<double>(self.seconds),
                   .knob = field<std::string>(self.knob),
                   .size = field<double>(self.size)});
  makes<Estimate>(
      {like(self.memory), like(self.disk), like(self.seconds), like(self.knob), like(self.size)});
}

struct LeastStage : Stage {};

struct FullestStage : LeastStage {
  std::size_t rounds() const override { return {}; }
  std::vector<Task> plan(std::size_t) const override { return {}; }
  void run(const Task&, H5Writer&) const override {}
  void finish(H5Writer&) const override {}
  Lifetime lifetime(std::size_t) const override { return {}; }
  Estimate estimate() const override { return {}; }
  bool is_model() const override { return {}; }
};

void use(Stage&, const Stage& view) {
  static_assert(copies<Stage>);
  makes<Stage>({});
  is<std::size_t>(view.rounds());
  is<std::vector<Task>>(view.plan(arg<std::size_t>()));
  view.run(arg<const Task&>(), arg<H5Writer&>());
  view.finish(arg<H5Writer&>());
  is<Lifetime>(view.lifetime(arg<std::size_t>()));
  is<Estimate>(view.estimate());
  is<bool>(view.is_model());
  is<const Artifact&>(view.artifact());
  is<std::uint64_t>(view.digest());
  makes<LeastStage>({});
  makes<FullestStage>({});
}

void use_pipeline_stage() {
  static_assert(static_cast<int>(Lifetime::artifact) == 0);
  static_assert(static_cast<int>(Lifetime::stage) == 1);
  static_assert(static_cast<int>(Lifetime::next_round) == 2);
  is<std::shared_ptr<const void>>(remember_erased(
      arg<const std::string&>(), arg<const std::function<std::shared_ptr<const void>()>&>()));
  remember_for(arg<const Stage*>());
  is<std::shared_ptr<const int>>(
      remember(arg<const Artifact&>(), arg<std::string_view>(), [] { return 1; }));
}

}  // namespace api
