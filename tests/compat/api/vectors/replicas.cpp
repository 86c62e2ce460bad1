#include "syntagma/vectors/replicas.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(ReplicaOptions& self) {
  static_assert(copies<ReplicaOptions>);
  makes<ReplicaOptions>({});
  makes<ReplicaOptions>({.replicas = field<std::size_t>(self.replicas),
                         .epochs = field<std::size_t>(self.epochs),
                         .round_tokens = field<std::uint64_t>(self.round_tokens),
                         .rate = field<double>(self.rate),
                         .seed = field<std::uint64_t>(self.seed)});
  makes<ReplicaOptions>({like(self.replicas), like(self.epochs), like(self.round_tokens),
                         like(self.rate), like(self.seed)});
}

void use(TextSlice& self) {
  static_assert(copies<TextSlice>);
  makes<TextSlice>({});
  makes<TextSlice>({.partition = field<std::size_t>(self.partition),
                    .begin = field<std::uint64_t>(self.begin),
                    .end = field<std::uint64_t>(self.end),
                    .rate = field<RateSpan>(self.rate)});
  makes<TextSlice>({like(self.partition), like(self.begin), like(self.end), like(self.rate)});
}

void use(ReplicaAverage& self) {
  static_assert(copies<ReplicaAverage>);
  makes<ReplicaAverage>(ReplicaAverage(arg<MatrixView<float>>()));
  self.add(arg<std::size_t>(), arg<MatrixView<const float>>(),
           arg<std::span<const std::uint8_t>>());
}

void use_vectors_replicas() {
  static_assert(std::is_same_v<TrainingRound, std::vector<std::vector<TextSlice>>>);
  is<std::vector<TrainingRound>>(
      schedule_rounds(arg<std::span<const std::uint64_t>>(), arg<const ReplicaOptions&>()));
}

}  // namespace api
