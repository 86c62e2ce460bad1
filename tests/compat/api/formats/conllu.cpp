#include "syntagma/formats/conllu.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(ConlluToken& self) {
  static_assert(copies<ConlluToken>);
  makes<ConlluToken>({});
  makes<ConlluToken>({.form = field<std::string_view>(self.form),
                      .lemma = field<std::string_view>(self.lemma),
                      .xpos = field<std::string_view>(self.xpos),
                      .deprel = field<std::string_view>(self.deprel),
                      .head = field<std::uint32_t>(self.head),
                      .upos = field<Upos>(self.upos)});
  makes<ConlluToken>({like(self.form), like(self.lemma), like(self.xpos), like(self.deprel),
                      like(self.head), like(self.upos)});
}

void use(ConlluSentence& self) {
  static_assert(copies<ConlluSentence>);
  makes<ConlluSentence>({});
  makes<ConlluSentence>(
      {.tokens = field<std::vector<ConlluToken>>(self.tokens),
       .has_heads = field<bool>(self.has_heads),
       .starts_document = field<bool>(self.starts_document),
       .document_id = field<std::string>(self.document_id),
       .text = field<std::string>(self.text),
       .line = field<std::size_t>(self.line),
       .comments = field<std::vector<std::pair<std::string, std::string>>>(self.comments)});
  makes<ConlluSentence>({like(self.tokens), like(self.has_heads), like(self.starts_document),
                         like(self.document_id), like(self.text), like(self.line),
                         like(self.comments)});
}

void use(SentenceError&) {
  static_assert(std::is_base_of_v<InputError, SentenceError>);
  static_assert(copies<SentenceError>);
  makes<SentenceError>({arg<const Location&>(), arg<std::string_view>(), arg<std::string_view>()});
  makes<SentenceError>({arg<std::string_view>(), arg<std::string_view>()});
}

void use(ConlluReader& self, const ConlluReader& view) {
  static_assert(moves<ConlluReader>);
  makes<ConlluReader>(ConlluReader(arg<const std::filesystem::path&>()));
  makes<ConlluReader>(ConlluReader(arg<const std::filesystem::path&>(), arg<const TextOptions&>(),
                                   arg<const std::optional<TextPiece>&>()));
  makes<ConlluReader>(ConlluReader(arg<LineReader>()));
  is<bool>(self.next(arg<ConlluSentence&>()));
  is<Location>(view.location(arg<std::size_t>()));
}

}  // namespace api
