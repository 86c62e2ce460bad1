#include <iostream>

#include "syntagma/trees/brackets.hpp"
#include "syntagma/trees/kernel.hpp"

int main() {
  const std::vector trees{syntagma::parse_brackets("(NP (DT the) (NN dog))"),
                          syntagma::parse_brackets("(NP (DT the) (NN cat))")};
  std::cout << syntagma::make_kernel({.kind = "tk", .lambda = 1})->gram(trees, trees)(0, 1) << '\n';
}
