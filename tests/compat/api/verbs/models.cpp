#include "syntagma/verbs/models.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(ComposeSettings& self) {
  static_assert(copies<ComposeSettings>);
  makes<ComposeSettings>({});
  makes<ComposeSettings>({.beta = field<double>(self.beta),
                          .modifier = field<double>(self.modifier),
                          .plausibility = field<double>(self.plausibility)});
  makes<ComposeSettings>({like(self.beta), like(self.modifier), like(self.plausibility)});
}

void use(Training& self) {
  static_assert(copies<Training>);
  makes<Training>({.examples = field<const VerbExamples&>(self.examples),
                   .words = field<MatrixView<const float>>(self.words),
                   .vector = field<std::span<const float>>(self.vector),
                   .settings = field<const FitSettings&>(self.settings)});
  makes<Training>({self.examples, like(self.words), like(self.vector), self.settings});
}

void use(PhraseBatch& self) {
  static_assert(copies<PhraseBatch>);
  makes<PhraseBatch>({.verb = field<const Verb&>(self.verb),
                      .words = field<MatrixView<const float>>(self.words),
                      .vector = field<std::span<const float>>(self.vector),
                      .subjects = field<Matrix>(self.subjects),
                      .objects = field<Matrix>(self.objects),
                      .settings = field<const ComposeSettings&>(self.settings)});
  makes<PhraseBatch>({self.verb, like(self.words), like(self.vector), like(self.subjects),
                      like(self.objects), self.settings});
}

void use(VerbShape& self) {
  static_assert(copies<VerbShape>);
  makes<VerbShape>({});
  makes<VerbShape>({.triples = field<std::size_t>(self.triples),
                    .nouns = field<std::size_t>(self.nouns),
                    .targets = field<std::size_t>(self.targets),
                    .rank = field<std::size_t>(self.rank)});
  makes<VerbShape>({like(self.triples), like(self.nouns), like(self.targets), like(self.rank)});
}

void use(VerbModel& self, const VerbModel& view) {
  static_assert(copies<VerbModel>);
  makes<VerbModel>({});
  makes<VerbModel>({.name = field<std::string_view>(self.name),
                    .traits = field<unsigned int>(self.traits),
                    .fit = field<void (*)(const Training&, Verb&)>(self.fit),
                    .compose = field<Matrix (*)(const PhraseBatch&)>(self.compose),
                    .parameters = field<std::size_t (*)(const VerbShape&)>(self.parameters)});
  makes<VerbModel>({like(self.name), like(self.traits), like(self.fit), like(self.compose),
                    like(self.parameters)});
  is<bool>(view.has(arg<VerbTrait>()));
}

void use_verbs_models() {
  static_assert(VerbTrait::kNeedsVector == 1);
  static_assert(kNeedsVector == 1);
  static_assert(VerbTrait::kFitsTargets == 2);
  static_assert(kFitsTargets == 2);
  static_assert(VerbTrait::kWordwise == 4);
  static_assert(kWordwise == 4);
  static_assert(VerbTrait::kMultiplies == 8);
  static_assert(kMultiplies == 8);
  static_assert(VerbTrait::kHasSolver == 16);
  static_assert(kHasSolver == 16);
  static_assert(VerbTrait::kHasRank == 32);
  static_assert(kHasRank == 32);
  static_assert(VerbTrait::kHasBeta == 64);
  static_assert(kHasBeta == 64);
  is<std::span<const VerbModel>>(verb_models());
  is<Matrix>(expand_tensor(arg<const Verb&>(), arg<MatrixView<const float>>()));
}

}  // namespace api
