#include "syntagma/verbs/verb.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(VerbExamples& self) {
  static_assert(copies<VerbExamples>);
  makes<VerbExamples>({});
  makes<VerbExamples>({.subjects = field<std::vector<std::uint32_t>>(self.subjects),
                       .objects = field<std::vector<std::uint32_t>>(self.objects),
                       .weights = field<std::vector<float>>(self.weights),
                       .targets = field<Matrix>(self.targets)});
  makes<VerbExamples>(
      {like(self.subjects), like(self.objects), like(self.weights), like(self.targets)});
}

void use(Verb& self) {
  static_assert(copies<Verb>);
  makes<Verb>({});
  makes<Verb>({.subjects = field<std::vector<std::uint32_t>>(self.subjects),
               .objects = field<std::vector<std::uint32_t>>(self.objects),
               .arrays = field<std::map<std::string, Matrix>>(self.arrays)});
  makes<Verb>({like(self.subjects), like(self.objects), like(self.arrays)});
}

void use(FitSettings& self) {
  static_assert(copies<FitSettings>);
  makes<FitSettings>({});
  makes<FitSettings>({.solver = field<Solver>(self.solver),
                      .rank = field<std::size_t>(self.rank),
                      .penalty = field<double>(self.penalty),
                      .seed = field<std::uint64_t>(self.seed),
                      .batch = field<std::size_t>(self.batch),
                      .epochs = field<std::size_t>(self.epochs),
                      .rho = field<float>(self.rho),
                      .epsilon = field<float>(self.epsilon)});
  makes<FitSettings>({like(self.solver), like(self.rank), like(self.penalty), like(self.seed),
                      like(self.batch), like(self.epochs), like(self.rho), like(self.epsilon)});
}

void use(Regression& self, const Regression& view) {
  static_assert(copies<Regression>);
  makes<Regression>({});
  makes<Regression>({.subjects = field<Matrix>(self.subjects),
                     .objects = field<Matrix>(self.objects),
                     .targets = field<Matrix>(self.targets)});
  makes<Regression>({like(self.subjects), like(self.objects), like(self.targets)});
  is<std::size_t>(view.size());
  is<Regression>(view.select(arg<std::span<const std::uint32_t>>()));
}

void use(TenthSplit& self) {
  static_assert(copies<TenthSplit>);
  makes<TenthSplit>({});
  makes<TenthSplit>({.fit = field<Regression>(self.fit), .check = field<Regression>(self.check)});
  makes<TenthSplit>({like(self.fit), like(self.check)});
}

void use_verbs_verb() {
  static_assert(static_cast<int>(Solver::fast) == 0);
  static_assert(static_cast<int>(Solver::adadelta) == 1);
  is<Regression>(weighted_regression(arg<const VerbExamples&>(), arg<MatrixView<const float>>()));
  is<TenthSplit>(split_tenth(arg<const Regression&>(), arg<std::uint64_t>()));
  is<double>(mean_squared_residual(arg<const Matrix&>(), arg<const Matrix&>()));
}

}  // namespace api
