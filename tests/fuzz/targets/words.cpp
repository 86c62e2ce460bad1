#include <algorithm>
#include <cmath>

#include "fuzz/fuzz.hpp"
#include "syntagma/corpus/word_keys.hpp"
#include "syntagma/formats/word_vectors.hpp"
#include "syntagma/lexical/wordnet.hpp"

namespace syntagma::fuzz {
namespace {

void check_vectors(std::string_view bytes) {
  const auto path = saved("vectors", bytes);
  const auto space = accepted([&] { return read_word_vectors(path); });
  if (!space) return;
  require(
      space->labels.size() == space->vectors.rows() && space->dimensions() > 0 &&
          std::ranges::all_of(space->vectors.values(), [](float x) { return std::isfinite(x); }),
      "each word has a finite vector");
  const std::string wanted[] = {"dog::n", "bark::v", "the"};
  accepted([&] { return match_word_vectors(path, wanted); });

  // Other labels, since a file may hold what no text can, such as an empty word. The first row is
  // zeros, since a few raw numbers may all be printable, and so pass for text.
  Space plain{.vectors = Matrix(space->vectors.rows() + 1, space->dimensions())};
  std::ranges::copy(space->vectors.values(), plain.vectors.row(1).data());
  for (std::size_t r = 0; r < plain.vectors.rows(); ++r) plain.labels.intern(std::to_string(r));
  write_word_vectors(
      path, plain,
      bytes.size() % 2 == 0 ? VectorFormat::word2vec_text : VectorFormat::word2vec_binary);
  require(read_word_vectors(path).vectors == plain.vectors, "written vectors read back exactly");
}

void check_wordnet(std::string_view bytes) {
  for (const char* name : {"data.verb", "data.adj", "data.adv"}) saved(name, " a licence\n");
  const auto folder = saved("data.noun", bytes).parent_path();
  const auto wordnet = accepted([&] { return WordNet(folder); });
  if (!wordnet) return;
  const double similarity = wordnet->similarity("dog::n", "cat::n");
  require(
      similarity >= 0 && similarity <= 1 && similarity == wordnet->similarity("cat::n", "dog::n"),
      "similarity is symmetric, and from 0 to 1");
  require(wordnet->implies("dog::n", "dog::n") == (wordnet->similarity("dog::n", "dog::n") == 1),
          "a known word implies itself");
  wordnet->are_antonyms("dog::n", "cat::n");
}

}  // namespace

void words(std::string_view bytes) {
  check_vectors(bytes);
  check_wordnet(bytes);
}

}  // namespace syntagma::fuzz
