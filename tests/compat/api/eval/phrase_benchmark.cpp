#include "syntagma/eval/phrase_benchmark.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(RatedPair& self) {
  static_assert(copies<RatedPair>);
  makes<RatedPair>({});
  makes<RatedPair>({.id = field<std::string>(self.id),
                    .group = field<std::string>(self.group),
                    .a = field<std::vector<std::string>>(self.a),
                    .b = field<std::vector<std::string>>(self.b),
                    .gold = field<double>(self.gold)});
  makes<RatedPair>({like(self.id), like(self.group), like(self.a), like(self.b), like(self.gold)});
}

void use(PhraseBenchmark& self) {
  static_assert(copies<PhraseBenchmark>);
  makes<PhraseBenchmark>({});
  makes<PhraseBenchmark>({.items = field<std::vector<RatedPair>>(self.items),
                          .rated = field<std::vector<std::uint32_t>>(self.rated),
                          .raters = field<std::vector<std::string>>(self.raters),
                          .ratings = field<std::vector<double>>(self.ratings)});
  makes<PhraseBenchmark>(
      {like(self.items), like(self.rated), like(self.raters), like(self.ratings)});
}

void use(PhraseFileOptions& self) {
  static_assert(copies<PhraseFileOptions>);
  makes<PhraseFileOptions>({});
  makes<PhraseFileOptions>(
      {.format = field<std::string>(self.format),
       .columns = field<std::vector<std::pair<std::string, std::string>>>(self.columns),
       .text = field<TextOptions>(self.text)});
  makes<PhraseFileOptions>({like(self.format), like(self.columns), like(self.text)});
}

void use_eval_phrase_benchmark() {
  is<PhraseBenchmark>(read_phrase_benchmark(arg<const std::filesystem::path&>()));
  is<PhraseBenchmark>(
      read_phrase_benchmark(arg<const std::filesystem::path&>(), arg<const PhraseFileOptions&>()));
  is<std::vector<std::string>>(parse_phrase(arg<std::string_view>()));
  is<std::vector<std::string>>(parse_phrase(arg<std::string_view>(), arg<const Location&>()));
}

}  // namespace api
