#include "syntagma/verbs/composer.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(ComposedPhrase& self) {
  static_assert(copies<ComposedPhrase>);
  makes<ComposedPhrase>({});
  makes<ComposedPhrase>({.vector = field<std::vector<float>>(self.vector),
                         .missing = field<std::vector<std::string>>(self.missing),
                         .wordwise = field<bool>(self.wordwise),
                         .plausibility = field<double>(self.plausibility)});
  makes<ComposedPhrase>(
      {like(self.vector), like(self.missing), like(self.wordwise), like(self.plausibility)});
}

void use(PairSimilarities& self) {
  static_assert(copies<PairSimilarities>);
  makes<PairSimilarities>({});
  makes<PairSimilarities>(
      {.similarities = field<std::vector<std::optional<double>>>(self.similarities),
       .missing = field<std::set<std::string>>(self.missing)});
  makes<PairSimilarities>({like(self.similarities), like(self.missing)});
}

void use(Composer& self, const Composer& view) {
  static_assert(copies<Composer>);
  makes<Composer>({.words = field<std::shared_ptr<const Space>>(self.words),
                   .join = field<Join>(self.join),
                   .settings = field<ComposeSettings>(self.settings),
                   .verbs = field<VerbLookup>(self.verbs),
                   .background = field<std::shared_ptr<const Verb>>(self.background)});
  makes<Composer>({like(self.words), like(self.join), like(self.settings), like(self.verbs),
                   like(self.background)});
  is<std::vector<ComposedPhrase>>(view.compose(arg<std::span<const Phrase>>()));
  is<PairSimilarities>(view.compare(arg<std::span<const Phrase>>()));
}

void use_verbs_composer() {
  static_assert(std::is_same_v<Phrase, std::vector<std::string>>);
  is<std::optional<double>>(
      phrase_similarity(arg<const ComposedPhrase&>(), arg<const ComposedPhrase&>()));
  is<std::optional<std::uint32_t>>(find_word(arg<const Space&>(), arg<std::string_view>()));
  static_assert(
      std::is_same_v<VerbLookup, std::function<std::shared_ptr<const Verb>(const std::string&)>>);
  is<std::string>(trained_models(arg<const Join&>(), arg<const ComposeSettings&>()));
}

}  // namespace api
