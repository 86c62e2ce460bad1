#include "syntagma/eval/pair_kernel.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(PairKernel& self) {
  static_assert(copies<PairKernel>);
  makes<PairKernel>({});
  makes<PairKernel>({.structure = field<Structure>(self.structure),
                     .similarities = field<std::vector<std::string>>(self.similarities),
                     .weight = field<double>(self.weight),
                     .degree = field<unsigned int>(self.degree)});
  makes<PairKernel>(
      {like(self.structure), like(self.similarities), like(self.weight), like(self.degree)});
}

void use_eval_pair_kernel() {
  static_assert(static_cast<int>(Side::a) == 0);
  static_assert(static_cast<int>(Side::b) == 1);
  static_assert(static_cast<int>(Structure::none) == 0);
  static_assert(static_cast<int>(Structure::single) == 1);
  static_assert(static_cast<int>(Structure::aligned) == 2);
  static_assert(static_cast<int>(Structure::crossed) == 3);
  is<std::string_view>(kKernelSimilarity);
  is<std::vector<std::string>>(pair_kernel_names());
  is<PairKernel>(find_pair_kernel(arg<std::string_view>()));
  is<std::vector<std::pair<Side, Side>>>(needed_sides(arg<Structure>()));
  is<Matrix>(pair_gram(arg<const PairKernel&>(), arg<const std::function<Matrix(std::size_t)>&>(),
                       arg<const MatrixD&>(), arg<const MatrixD&>()));
  is<Matrix>(pair_features(arg<const PairKernel&>(),
                           arg<const std::function<Matrix(std::size_t)>&>(),
                           arg<const MatrixD&>()));
}

}  // namespace api
