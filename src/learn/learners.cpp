#include "syntagma/learn/learners.hpp"

#include "learn/pieces.hpp"
#include "syntagma/core/named_rows.hpp"

namespace syntagma {
namespace {

Trainer prepare_svm(const Matrix& gram) {
  return
      [svm = std::make_shared<SvmTrainer>(gram)](auto& targets, auto& subset, auto& options, auto) {
        return svm->train(targets, subset, options);
      };
}

Trainer prepare_linear(const Matrix& rows) {
  return std::bind_front(train_linear, std::cref(rows));
}

constexpr Learner kLearners[] = {
    {"svm", false, prepare_svm, &kSvmSplitting},
    {"linear", true, prepare_linear, &kLinearSplitting},
};

}  // namespace

std::vector<std::string> learner_names() { return names_of(kLearners); }
const Learner& find_learner(std::string_view name) { return row_named(kLearners, name, "learner"); }

Prediction predict(const Machine& machine, std::span<const float> row) {
  return std::visit([&](const auto& model) { return model.predict(row); }, machine);
}

Subset* support_of(Machine& machine) {
  auto* svm = std::get_if<SvmModel>(&machine);
  return svm != nullptr ? &svm->support : nullptr;
}

}  // namespace syntagma
