// A TreeKernel of the user's own, which the library approximates by Nystrom features.
#include <iostream>

#include "syntagma/trees/brackets.hpp"
#include "syntagma/trees/nystrom.hpp"

namespace own_kernel {
using namespace syntagma;

// The number of pairs of equal words.
class SharedWords final : public TreeKernel {
 public:
  MatrixD gram(Trees rows, Trees columns) const override {
    MatrixD values(rows.size(), columns.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (std::size_t j = 0; j < columns.size(); ++j) values(i, j) = count(rows[i], columns[j]);
    }
    return values;
  }

  std::vector<double> pairs(Trees a, Trees b) const override {
    std::vector<double> values;
    for (std::size_t i = 0; i < a.size(); ++i) values.push_back(count(a[i], b[i]));
    return values;
  }

 private:
  static double count(const Tree& a, const Tree& b) {
    double equal = 0;
    for (const TreeWord& x : a.words()) {
      for (const TreeWord& y : b.words()) equal += x.key == y.key ? 1 : 0;
    }
    return equal;
  }
};

void run() {
  const std::vector trees{parse_brackets("(NP (DT the) (NN dog))"),
                          parse_brackets("(NP (DT the) (NN cat))")};
  auto kernel = std::make_unique<SharedWords>();
  std::cout.precision(4);
  std::cout << "exact " << kernel->gram(trees, trees)(0, 1) << '\n';
  try {
    kernel->features(trees);
  } catch (const InputError&) {
    std::cout << "no features\n";
  }
  Nystrom model = fit_nystrom(*kernel, trees, 2, 1);
  const auto normalized = make_nystrom_kernel(std::move(kernel), std::move(model), true);
  std::cout << "normalized " << normalized->gram(trees, trees)(0, 1) << '\n';
}

}  // namespace own_kernel

int main() { own_kernel::run(); }
