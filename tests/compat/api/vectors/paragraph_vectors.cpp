#include "syntagma/vectors/paragraph_vectors.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(PvOptions& self) {
  static_assert(copies<PvOptions>);
  makes<PvOptions>({});
  makes<PvOptions>({.dimensions = field<std::size_t>(self.dimensions),
                    .window = field<std::size_t>(self.window),
                    .sample = field<double>(self.sample),
                    .hierarchical = field<bool>(self.hierarchical),
                    .negative = field<std::size_t>(self.negative)});
  makes<PvOptions>({like(self.dimensions), like(self.window), like(self.sample),
                    like(self.hierarchical), like(self.negative)});
}

void use(PvWeights& self, const PvWeights& view) {
  static_assert(moves<PvWeights>);
  makes<PvWeights>({arg<std::size_t>(), arg<std::size_t>()});
  is<MatrixView<float>>(self.matrix());
  is<MatrixView<const float>>(view.matrix());
  is<std::span<std::uint8_t>>(self.touched());
  is<std::span<const std::uint8_t>>(view.touched());
}

void use(ParagraphUse& self) {
  static_assert(copies<ParagraphUse>);
  makes<ParagraphUse>({});
  makes<ParagraphUse>({.omitted = field<std::size_t>(self.omitted),
                       .paragraph = field<std::uint32_t>(self.paragraph)});
  makes<ParagraphUse>({like(self.omitted), like(self.paragraph)});
}

void use(PvText& self) {
  static_assert(copies<PvText>);
  makes<PvText>({});
  makes<PvText>({.words = field<std::vector<std::uint32_t>>(self.words),
                 .ends = field<std::vector<std::size_t>>(self.ends),
                 .uses = field<std::vector<ParagraphUse>>(self.uses)});
  makes<PvText>({like(self.words), like(self.ends), like(self.uses)});
  is<std::uint32_t>(PvText::kNoRow);
}

void use(Neighbour& self) {
  static_assert(copies<Neighbour>);
  makes<Neighbour>({});
  makes<Neighbour>(
      {.word = field<std::uint32_t>(self.word), .distance = field<std::uint32_t>(self.distance)});
  makes<Neighbour>({like(self.word), like(self.distance)});
}

void use(RateSpan& self) {
  static_assert(copies<RateSpan>);
  makes<RateSpan>({});
  makes<RateSpan>({.first = field<double>(self.first), .last = field<double>(self.last)});
  makes<RateSpan>({like(self.first), like(self.last)});
}

void use(PvTrainer&, const PvTrainer& view) {
  makes<PvTrainer>(
      {arg<std::span<const std::uint64_t>>(), arg<std::size_t>(), arg<const PvOptions&>()});
  is<std::size_t>(view.rows());
  is<PvWeights>(view.initial_weights(arg<std::uint64_t>()));
  view.train(arg<PvWeights&>(), arg<const PvText&>(), arg<RateSpan>(), arg<Random&>());
  is<std::vector<float>>(view.infer(arg<MatrixView<const float>>(),
                                    arg<std::span<const Neighbour>>(), arg<std::size_t>(),
                                    arg<RateSpan>(), arg<Random&>()));
}

}  // namespace api
