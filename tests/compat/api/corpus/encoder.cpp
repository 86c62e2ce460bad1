#include "syntagma/corpus/encoder.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(LabelSample& self, const LabelSample& view) {
  static_assert(copies<LabelSample>);
  makes<LabelSample>({});
  is<std::set<std::string>&>(self.tags);
  is<std::set<std::string>&>(self.relations);
  self.add(arg<const ConlluSentence&>());
  is<std::string>(view.describe());
}

void use(Partition& self) {
  static_assert(copies<Partition>);
  makes<Partition>({});
  makes<Partition>({.vocabulary = field<Vocabulary>(self.vocabulary),
                    .sentences = field<Sentences>(self.sentences),
                    .triples = field<std::vector<TripleOccurrence>>(self.triples),
                    .plain = field<std::vector<std::uint8_t>>(self.plain),
                    .labels = field<LabelSample>(self.labels),
                    .skipped = field<std::uint64_t>(self.skipped),
                    .faults = field<std::vector<std::string>>(self.faults)});
  makes<Partition>({like(self.vocabulary), like(self.sentences), like(self.triples),
                    like(self.plain), like(self.labels), like(self.skipped), like(self.faults)});
}

void use(CorpusEncoder& self, const CorpusEncoder& view) {
  static_assert(copies<CorpusEncoder>);
  makes<CorpusEncoder>({arg<TextOptions>(), arg<bool>()});
  self.add(arg<const std::filesystem::path&>(), arg<CorpusFormat>());
  self.add(arg<const std::filesystem::path&>(), arg<CorpusFormat>(),
           arg<const std::optional<TextPiece>&>());
  is<const Partition&>(view.partition());
}

void use_corpus_encoder() { is<std::size_t>(kTextSentenceWords); }

}  // namespace api
