#include "syntagma/trees/morphology.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_trees_morphology() {
  is<std::filesystem::path>(wordnet_folder());
  is<std::vector<std::filesystem::path>>(lemma_files());
  is<std::string>(english_lemma(arg<std::string_view>(), arg<std::string_view>()));
}

}  // namespace api
