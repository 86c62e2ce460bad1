#include "syntagma/eval/wordnet.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(WordNet&, const WordNet& view) {
  static_assert(copies<WordNet>);
  is<std::vector<std::filesystem::path>>(WordNet::files(arg<const std::filesystem::path&>()));
  makes<WordNet>(WordNet(arg<const std::filesystem::path&>()));
  is<double>(view.similarity(arg<std::string_view>(), arg<std::string_view>()));
  is<bool>(view.implies(arg<std::string_view>(), arg<std::string_view>()));
  is<bool>(view.are_antonyms(arg<std::string_view>(), arg<std::string_view>()));
}

}  // namespace api
