#include "stages/learning/lexicon.hpp"

#include "store/named_artifacts.hpp"
#include "syntagma/stages/vectors/vectors.hpp"
#include "syntagma/syntax/morphology.hpp"

namespace syntagma {
namespace {

WordRarity read_rarity(const H5Reader& file) {
  return {StringIndex(file.read_strings("lexicon/words")), file.read<double>("lexicon/frequencies"),
          file.number("documents")};
}

}  // namespace

std::filesystem::path required_wordnet() {
  auto folder = wordnet_folder();
  if (folder.empty()) {
    throw InputError("a similarity needs WordNet, which is not installed",
                     "install it (Debian: wordnet-base), or set WNSEARCHDIR to its folder");
  }
  return folder;
}

void write_rarity(H5Writer& file, const WordRarity& rarity) {
  file.write_strings("lexicon/words", rarity.words.strings());
  file.write("lexicon/frequencies", rarity.frequencies);
  file.set_number("documents", rarity.documents);
}

Lexicon LexiconSources::load() const {
  Lexicon lexicon{.match_by_wordnet = match_by_wordnet};
  if (rarity)
    lexicon.rarity = cached_on_rank(*rarity, "", [&] { return read_rarity(rarity->result()); });
  if (vectors) lexicon.vectors = load_space(*vectors);
  if (wordnet) {
    const auto folder = required_wordnet();
    lexicon.wordnet = cached_on_rank(Artifact(folder), "", [&] { return WordNet(folder); });
  }
  return lexicon;
}

void LexiconSources::write(H5Writer& result) const {
  if (rarity) result.set_text("rarity", rarity->name());
  if (vectors) result.set_text("vectors", vectors->name());
  result.set_integer("wordnet", wordnet ? 1 : 0);
  result.set_integer("match_by_wordnet", match_by_wordnet ? 1 : 0);
}

Lexicon load_lexicon(const Artifact& similarities) {
  const H5Reader result = similarities.result();
  return LexiconSources{named_artifact(similarities, "rarity"),
                        named_artifact(similarities, "vectors"), result.integer("wordnet") != 0,
                        result.integer("match_by_wordnet") != 0}
      .load();
}

void write_lexicon(H5Writer& file, const Lexicon& lexicon, const Space* shared) {
  if (lexicon.rarity) write_rarity(file, *lexicon.rarity);
  if (lexicon.vectors && shared == nullptr) {
    file.write_strings("lexicon/labels", lexicon.vectors->labels.strings());
    file.write_matrix("lexicon/vectors", lexicon.vectors->vectors);
  }
  file.set_integer("wordnet", lexicon.wordnet ? 1 : 0);
  file.set_integer("match_by_wordnet", lexicon.match_by_wordnet ? 1 : 0);
}

Lexicon read_lexicon(const H5Reader& file, std::shared_ptr<const Space> shared) {
  Lexicon lexicon{.vectors = std::move(shared),
                  .match_by_wordnet = file.integer("match_by_wordnet") != 0};
  if (file.has("lexicon/words")) lexicon.rarity = std::make_shared<WordRarity>(read_rarity(file));
  if (file.has("lexicon/vectors")) {
    lexicon.vectors = std::make_shared<Space>(Space{
        StringIndex(file.read_strings("lexicon/labels")), file.read_matrix("lexicon/vectors")});
  }
  if (file.integer("wordnet") != 0) lexicon.wordnet = std::make_shared<WordNet>(required_wordnet());
  return lexicon;
}

}  // namespace syntagma
