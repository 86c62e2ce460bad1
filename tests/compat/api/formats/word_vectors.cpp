#include "syntagma/formats/word_vectors.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_formats_word_vectors() {
  is<Space>(read_word_vectors(arg<const std::filesystem::path&>()));
  is<Space>(read_word_vectors(arg<const std::filesystem::path&>(),
                              arg<const std::function<bool(std::string_view)>&>()));
  static_assert(static_cast<int>(VectorFormat::word2vec_text) == 0);
  static_assert(static_cast<int>(VectorFormat::word2vec_binary) == 1);
  static_assert(static_cast<int>(VectorFormat::tsv) == 2);
  write_word_vectors(arg<const std::filesystem::path&>(), arg<const Space&>(), arg<VectorFormat>());
}

}  // namespace api
