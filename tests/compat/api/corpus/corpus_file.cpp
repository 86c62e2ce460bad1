#include "syntagma/corpus/corpus_file.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(CorpusPiece& self) {
  static_assert(copies<CorpusPiece>);
  makes<CorpusPiece>({});
  makes<CorpusPiece>({.text = field<std::string_view>(self.text),
                      .first_line = field<std::size_t>(self.first_line),
                      .offset = field<std::optional<std::uint64_t>>(self.offset)});
  makes<CorpusPiece>({like(self.text), like(self.first_line), like(self.offset)});
}

void use_corpus_corpus_file() {
  static_assert(static_cast<int>(CorpusFormat::conllu) == 0);
  static_assert(static_cast<int>(CorpusFormat::text) == 1);
  is<CorpusFormat>(
      detect_corpus_format(arg<const std::filesystem::path&>(), arg<const TextOptions&>()));
  cut_corpus_file(arg<const std::filesystem::path&>(), arg<CorpusFormat>(),
                  arg<const TextOptions&>(), arg<std::size_t>(),
                  arg<const std::function<void(const CorpusPiece&)>&>());
}

}  // namespace api
