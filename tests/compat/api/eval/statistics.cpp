#include "syntagma/eval/statistics.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Measurement& self) {
  static_assert(copies<Measurement>);
  makes<Measurement>({});
  makes<Measurement>({.value = field<double>(self.value),
                      .low = field<double>(self.low),
                      .high = field<double>(self.high)});
  makes<Measurement>({like(self.value), like(self.low), like(self.high)});
}

void use_eval_statistics() {
  is<std::vector<double>>(average_ranks(arg<std::span<const double>>()));
  is<double>(pearson(arg<std::span<const double>>(), arg<std::span<const double>>()));
  is<double>(spearman(arg<std::span<const double>>(), arg<std::span<const double>>()));
  static_assert(std::is_same_v<Statistic, std::function<double(std::span<const double>)>>);
  is<Measurement>(bootstrap(arg<std::size_t>(), arg<const Statistic&>(), arg<std::uint64_t>()));
  is<Measurement>(bootstrap_mean(arg<std::span<const double>>(), arg<std::uint64_t>()));
  is<Measurement>(bootstrap_pearson(arg<std::span<const double>>(), arg<std::span<const double>>(),
                                    arg<std::uint64_t>()));
  is<Measurement>(bootstrap_spearman(arg<std::span<const double>>(), arg<std::span<const double>>(),
                                     arg<std::uint64_t>()));
  is<Measurement>(bootstrap_spearman_ratings(arg<std::span<const double>>(),
                                             arg<std::span<const std::uint32_t>>(),
                                             arg<std::span<const double>>(), arg<std::uint64_t>()));
}

}  // namespace api
