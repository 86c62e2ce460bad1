#include <fmt/core.h>

#include <numeric>

#include "fuzz/fuzz.hpp"
#include "syntagma/corpus/encoder.hpp"
#include "syntagma/formats/text_file.hpp"
#include "syntagma/syntax/dependencies.hpp"

namespace syntagma::fuzz {
namespace {

struct Rewritten {
  std::string text;
  std::size_t tokens = 0, faults = 0;
};

void check_parse(const ConlluSentence& sentence) {
  const std::size_t size = sentence.tokens.size();
  TripleFinder finder;
  for (const FoundTriple& t : finder.find(sentence)) {
    require(t.subject < size && t.object < size && sentence.tokens.at(t.verb).upos == Upos::verb,
            "a triple is a verb and two words of its sentence");
  }
  for (const bool flat : {false, true}) {
    require(project_dependencies(sentence, {.flat = flat}).words().size() == size,
            "a tree has each word once");
  }
}

/// The good sentences of a file, as standard CoNLL-U.
Rewritten rewritten(const std::filesystem::path& path) {
  Rewritten out;
  ConlluReader reader(path);
  for (ConlluSentence sentence;;) {
    try {
      if (!reader.next(sentence)) return out;
    } catch (const SentenceError&) {
      ++out.faults;
      continue;
    }
    if (sentence.tokens.empty()) continue;
    if (sentence.has_heads) check_parse(sentence);
    for (std::size_t id = 0; const ConlluToken& t : sentence.tokens) {
      out.text += fmt::format("{}\t{}\t{}\t{}\t{}\t_\t{}\t{}\t_\t_\n", ++id, t.form, t.lemma,
                              tag_name(t.upos), t.xpos,
                              sentence.has_heads ? std::to_string(t.head) : "_", t.deprel);
    }
    out.text += '\n';
    out.tokens += sentence.tokens.size();
  }
}

}  // namespace

void conllu(std::string_view bytes) {
  const auto path = saved("parsed", bytes);
  const auto first = accepted([&] { return rewritten(path); });
  if (!first || first->tokens == 0) return;
  require(rewritten(saved("again", first->text)).text == first->text,
          "what was read reads back the same");

  std::string indented;
  for (const std::string& line : read_text_file(path).lines) indented += " " + line + "\n";
  const Rewritten slowly = rewritten(saved("again", indented));
  require(slowly.text == first->text && slowly.faults == first->faults,
          "the fast path, which takes no indented line, agrees with the plain one");

  CorpusEncoder encoder({}, true);
  encoder.add(path, CorpusFormat::conllu);
  const Partition& partition = encoder.partition();
  const auto& counts = partition.vocabulary.counts;
  require(partition.skipped == first->faults &&
              std::reduce(counts.begin(), counts.end()) == first->tokens,
          "each word is counted, and each faulty sentence");
}

}  // namespace syntagma::fuzz
