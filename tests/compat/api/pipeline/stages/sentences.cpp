#include "syntagma/pipeline/stages/sentences.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(SplitTexts& self) {
  static_assert(copies<SplitTexts>);
  makes<SplitTexts>({});
  makes<SplitTexts>({.all = field<Texts>(self.all),
                     .scored = field<std::vector<std::size_t>>(self.scored),
                     .labels = field<Texts>(self.labels),
                     .hash = field<std::uint64_t>(self.hash)});
  makes<SplitTexts>({like(self.all), like(self.scored), like(self.labels), like(self.hash)});
}

void use(DataSplit& self, const DataSplit& view) {
  static_assert(copies<DataSplit>);
  makes<DataSplit>({});
  makes<DataSplit>({.data = field<Shared<Dataset>>(self.data),
                    .texts = field<Shared<SplitTexts>>(self.texts),
                    .parses = field<std::vector<Source>>(self.parses)});
  makes<DataSplit>({like(self.data), like(self.texts), like(self.parses)});
  is<std::size_t>(view.size());
  is<std::size_t>(view.texts_per_example());
  is<std::uint64_t>(view.digest());
  arg<Planner&>().note(view);
}

void use_pipeline_stages_sentences() {
  is<std::vector<const Benchmark*>>(present_benchmarks(arg<Planner&>()));
  is<std::optional<DataSplit>>(plan_training_split(arg<Planner&>(), arg<const Benchmark&>()));
  is<std::optional<DataSplit>>(plan_test_split(arg<Planner&>(), arg<const Benchmark&>()));
  is<const Stage&>(plan_split_trees(arg<Planner&>(), arg<const DataSplit&>()));
  is<const Stage&>(plan_benchmark_words(arg<Planner&>()));
  is<Key<std::string>>(kParserName);
  is<Key<std::string>>(kParserModel);
  is<Key<std::vector<std::string>>>(kParserCommand);
  is<Key<std::size_t>>(kParserBatch);
  is<Key<std::size_t>>(kParserPerNode);
  is<Key<std::size_t>>(kParserTimeout);
  is<Parser>(plan_parser(arg<Planner&>(), arg<bool>()));
}

}  // namespace api
