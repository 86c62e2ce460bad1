#include "syntagma/eval/text_similarity.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(WordRarity& self, const WordRarity& view) {
  static_assert(copies<WordRarity>);
  makes<WordRarity>({});
  makes<WordRarity>({.words = field<StringIndex>(self.words),
                     .frequencies = field<std::vector<double>>(self.frequencies),
                     .documents = field<double>(self.documents)});
  makes<WordRarity>({like(self.words), like(self.frequencies), like(self.documents)});
  is<double>(view.idf(arg<std::string_view>()));
  is<WordRarity>(WordRarity::of(arg<Trees>()));
}

void use(Lexicon& self) {
  static_assert(copies<Lexicon>);
  makes<Lexicon>({});
  makes<Lexicon>({.rarity = field<std::shared_ptr<const WordRarity>>(self.rarity),
                  .vectors = field<std::shared_ptr<const Space>>(self.vectors),
                  .wordnet = field<std::shared_ptr<const WordNet>>(self.wordnet),
                  .match_by_wordnet = field<bool>(self.match_by_wordnet)});
  makes<Lexicon>(
      {like(self.rarity), like(self.vectors), like(self.wordnet), like(self.match_by_wordnet)});
}

void use_eval_text_similarity() {
  static_assert(LexiconReads::kNeedsRarity == 1);
  static_assert(kNeedsRarity == 1);
  static_assert(LexiconReads::kNeedsVectors == 2);
  static_assert(kNeedsVectors == 2);
  static_assert(LexiconReads::kNeedsWordNet == 4);
  static_assert(kNeedsWordNet == 4);
  static_assert(LexiconReads::kNeedsMatch == 8);
  static_assert(kNeedsMatch == 8);
  static_assert(LexiconReads::kNeedsEnglish == 16);
  static_assert(kNeedsEnglish == 16);
  is<std::vector<std::string>>(text_similarity_names());
  is<unsigned int>(text_similarity_reads(arg<std::string_view>()));
  is<std::vector<double>>(text_similarities(arg<std::span<const std::string>>(), arg<const Tree&>(),
                                            arg<const Tree&>(), arg<const Lexicon&>()));
}

}  // namespace api
