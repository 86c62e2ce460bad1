#include "syntagma/eval/learner.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Targets& self, const Targets& view) {
  static_assert(copies<Targets>);
  makes<Targets>({});
  makes<Targets>({.classes = field<std::vector<std::string>>(self.classes),
                  .values = field<std::vector<double>>(self.values)});
  makes<Targets>({like(self.classes), like(self.values)});
  is<bool>(view.is_regression());
}

void use(LearnerOptions& self) {
  static_assert(copies<LearnerOptions>);
  makes<LearnerOptions>({});
  makes<LearnerOptions>({.c = field<double>(self.c),
                         .epsilon = field<double>(self.epsilon),
                         .balanced = field<bool>(self.balanced),
                         .class_weights = field<std::vector<double>>(self.class_weights)});
  makes<LearnerOptions>(
      {like(self.c), like(self.epsilon), like(self.balanced), like(self.class_weights)});
}

void use(Prediction& self) {
  static_assert(copies<Prediction>);
  makes<Prediction>({});
  makes<Prediction>({.value = field<double>(self.value), .decision = field<double>(self.decision)});
  makes<Prediction>({like(self.value), like(self.decision)});
}

void use(Fold& self) {
  static_assert(copies<Fold>);
  makes<Fold>({});
  makes<Fold>({.train = field<Subset>(self.train), .held_out = field<Subset>(self.held_out)});
  makes<Fold>({like(self.train), like(self.held_out)});
}

void use_eval_learner() {
  static_assert(std::is_same_v<Subset, std::vector<std::uint32_t>>);
  is<Subset>(all_examples(arg<std::size_t>()));
  is<std::vector<double>>(
      class_costs(arg<const Targets&>(), arg<const Subset&>(), arg<const LearnerOptions&>()));
  is<std::vector<Fold>>(make_folds(arg<const Targets&>(), arg<std::span<const std::string>>(),
                                   arg<const Subset&>(), arg<std::size_t>(), arg<std::uint64_t>()));
}

}  // namespace api
