#include "syntagma/eval/svm.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(SvmModel& self, const SvmModel& view) {
  static_assert(copies<SvmModel>);
  makes<SvmModel>({});
  makes<SvmModel>({.support = field<Subset>(self.support),
                   .classes = field<std::vector<std::uint32_t>>(self.classes),
                   .counts = field<std::vector<std::uint32_t>>(self.counts),
                   .coefficients = field<MatrixD>(self.coefficients),
                   .offsets = field<std::vector<double>>(self.offsets)});
  makes<SvmModel>({like(self.support), like(self.classes), like(self.counts),
                   like(self.coefficients), like(self.offsets)});
  is<Prediction>(view.predict(arg<std::span<const float>>()));
  is<std::vector<double>>(view.weights_for(arg<double>()));
}

void use(SvmTrainer&, const SvmTrainer& view) {
  makes<SvmTrainer>(SvmTrainer(arg<const Matrix&>()));
  is<SvmModel>(
      view.train(arg<const Targets&>(), arg<const Subset&>(), arg<const LearnerOptions&>()));
}

void use_eval_svm() { is<std::size_t>(kMaxSvmExamples); }

}  // namespace api
