// What the text similarities know of words, in HDF5.
#include "syntagma/model_files/models.hpp"
#include "syntagma/model_files/spaces.hpp"
#include "syntagma/syntax/morphology.hpp"

namespace syntagma {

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

WordRarity read_rarity(const H5Reader& file) {
  return {StringIndex(file.read_strings("lexicon/words")), file.read<double>("lexicon/frequencies"),
          file.number("documents")};
}

void write_lexicon(H5Writer& file, const Lexicon& lexicon, const Space* shared) {
  if (lexicon.rarity) write_rarity(file, *lexicon.rarity);
  if (lexicon.vectors && shared == nullptr)
    write_space(file, *lexicon.vectors, "lexicon/vectors", "lexicon/labels");
  file.set_integer("wordnet", lexicon.wordnet ? 1 : 0);
  file.set_integer("match_by_wordnet", lexicon.match_by_wordnet ? 1 : 0);
}

Lexicon read_lexicon(const H5Reader& file, std::shared_ptr<const Space> shared) {
  Lexicon lexicon{.vectors = std::move(shared),
                  .match_by_wordnet = file.integer("match_by_wordnet") != 0};
  if (file.has("lexicon/words")) lexicon.rarity = std::make_shared<WordRarity>(read_rarity(file));
  if (file.has("lexicon/vectors")) {
    lexicon.vectors =
        std::make_shared<Space>(read_space(file, "lexicon/vectors", "lexicon/labels"));
  }
  if (file.integer("wordnet") != 0) lexicon.wordnet = std::make_shared<WordNet>(required_wordnet());
  return lexicon;
}

}  // namespace syntagma
