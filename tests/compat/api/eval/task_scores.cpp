#include "syntagma/eval/task_scores.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(SignTest& self) {
  static_assert(copies<SignTest>);
  makes<SignTest>({});
  makes<SignTest>({.wins = field<std::size_t>(self.wins),
                   .losses = field<std::size_t>(self.losses),
                   .p = field<double>(self.p)});
  makes<SignTest>({like(self.wins), like(self.losses), like(self.p)});
}

void use_eval_task_scores() {
  is<std::vector<std::string>>(task_metrics(arg<bool>()));
  is<double>(task_score(arg<std::string_view>(), arg<std::span<const double>>(),
                        arg<std::span<const double>>()));
  is<Measurement>(estimate_task_score(arg<std::string_view>(), arg<std::span<const double>>(),
                                      arg<std::span<const double>>(), arg<std::uint64_t>()));
  is<std::vector<double>>(
      item_errors(arg<bool>(), arg<std::span<const double>>(), arg<std::span<const double>>()));
  is<SignTest>(sign_test(arg<std::span<const double>>(), arg<std::span<const double>>()));
}

}  // namespace api
