// predict MODEL PARSES: prints an exported learner's prediction and decision for each text, or for
// each two texts if it is a learner of pairs.
#include <iostream>

#include "syntagma/eval/parses.hpp"
#include "syntagma/pipeline/model.hpp"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const syntagma::Model model = syntagma::load_model(argv[1]);
  std::vector<syntagma::Tree> a, b;
  for (const syntagma::Parse& parse : syntagma::read_parses(argv[2], model.tree_settings)) {
    (model.view.pairs && b.size() < a.size() ? b : a).push_back(parse.tree);
  }
  std::cout << "predicted,decision\n";
  for (const syntagma::Prediction& prediction : model.predict(a, b)) {
    if (model.classes.empty()) {
      std::cout << prediction.value;
    } else {
      std::cout << model.classes.at(static_cast<std::size_t>(prediction.value));
    }
    std::cout << ',' << prediction.decision << '\n';
  }
}
