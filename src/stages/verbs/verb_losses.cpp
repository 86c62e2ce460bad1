#include "stages/verbs/verb_losses.hpp"

#include <algorithm>

namespace syntagma {

void LossSums::add(const Verb& verb) {
  for (const auto& [name, array] : verb.arrays) {
    if (name.ends_with("_loss")) add(name.substr(0, name.rfind('_')), matrix_cast<double>(array));
  }
}

void LossSums::add(const H5Reader& part) {
  if (!part.has("losses")) return;
  for (const std::string& model : part.list("losses")) {
    add(model, part.read_matrix<double>("losses/" + model));
  }
}

void LossSums::add(const std::string& model, const MatrixD& curve) {
  MatrixD& sum = sums_.try_emplace(model, 1, 2).first->second;
  MatrixD longer(std::max(sum.rows(), curve.rows()), 2);
  for (std::size_t step = 0; step < longer.rows(); ++step) {
    for (const std::size_t c : {0, 1}) {
      longer(step, c) =
          sum(std::min(step, sum.rows() - 1), c) + curve(std::min(step, curve.rows() - 1), c);
    }
  }
  sum = std::move(longer);
}

void LossSums::write(H5Writer& part) const {
  for (const auto& [model, sum] : sums_) part.write_matrix("losses/" + model, sum);
}

ResultTable LossSums::means(std::size_t verbs) const {
  Texts curves;
  Integers steps;
  Numbers training, held_out;
  for (const auto& [model, sum] : sums_) {
    for (std::size_t step = 0; step < sum.rows(); ++step) {
      curves.push_back(model);
      steps.push_back(static_cast<std::int64_t>(step));
      training.push_back(sum(step, 0) / static_cast<double>(verbs));
      held_out.push_back(sum(step, 1) / static_cast<double>(verbs));
    }
  }
  return ResultTable()
      .add("curve", curves)
      .add("step", steps)
      .add("training", training)
      .add("held_out", held_out);
}

}  // namespace syntagma
