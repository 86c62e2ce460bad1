#include <algorithm>

#include "corpus/triple_table.hpp"
#include "fuzz/fuzz.hpp"
#include "syntagma/datasets/phrase_benchmark.hpp"
#include "syntagma/formats/text_file.hpp"
#include "syntagma/verbs/phrase_reader.hpp"

namespace syntagma::fuzz {
namespace {

std::size_t phrase_nodes(const PhraseNode& node) {
  std::size_t count = 1;
  for (const PhraseNode& dependent : node.dependents) count += phrase_nodes(dependent);
  return count;
}

PhraseReader reader_of_few_words() {
  Space words;
  for (const char* key : {"dog::n", "chase::v", "cat::n", "big::j", "dog::v", "quickly::r"})
    words.labels.intern(key);
  words.vectors = Matrix(words.labels.size(), 2);
  return PhraseReader(std::make_shared<const Space>(std::move(words)));
}

}  // namespace

void phrases(std::string_view bytes) {
  const auto path = saved("phrases", bytes);
  PhraseReader reader = reader_of_few_words();
  accepted([&] {
    for (const std::string& line : read_text_file(path).lines) {
      require(phrase_nodes(reader.text(line).root) <= line.size() + 1,
              "a phrase has no more nodes than letters");
    }
    return true;
  });
  accepted([&] {
    for (const ListedTriple& triple : read_triple_table(path, {})) {
      require(!triple.verb.empty() && triple.line > 0, "a triple has a verb and a line");
      reader.triple(triple.subject, triple.verb, triple.object);
    }
    return true;
  });
  accepted([&] {
    ConlluReader sentences(path);
    for (ConlluSentence sentence; sentences.next(sentence);) {
      require(phrase_nodes(reader.parse(sentence).root) <= sentence.tokens.size() + 1,
              "a parse has no more nodes than words");
    }
    return true;
  });
  for (const char* format : {"relpron", "elldis"}) {
    accepted([&] {
      const PhraseBenchmark benchmark = read_phrase_benchmark(path, {.format = format});
      for (const RatedPair& item : benchmark.items) {
        require(!PhraseTree(item.a).text.empty() && !PhraseTree(item.b).text.empty(),
                "an item has two phrases");
      }
      return true;
    });
  }
}

}  // namespace syntagma::fuzz
