#include "syntagma/pipeline/stages/corpus.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(CorpusSummary& self) {
  static_assert(copies<CorpusSummary>);
  makes<CorpusSummary>({});
  makes<CorpusSummary>(
      {.tokens = field<std::uint64_t>(self.tokens),
       .sentences = field<std::uint64_t>(self.sentences),
       .partition_tokens = field<std::vector<std::uint64_t>>(self.partition_tokens)});
  makes<CorpusSummary>({like(self.tokens), like(self.sentences), like(self.partition_tokens)});
}

void use_pipeline_stages_corpus() {
  is<Key<Paths>>(kCorpusFiles);
  is<const Stage&>(plan_corpus(arg<Planner&>()));
  is<const Stage&>(plan_corpus(arg<Planner&>(), arg<const Key<Paths>&>()));
  is<CorpusSummary>(load_corpus_summary(arg<const Artifact&>()));
  is<std::shared_ptr<const Vocabulary>>(load_vocabulary(arg<const Artifact&>()));
  is<std::vector<std::uint64_t>>(load_word_counts(arg<const Artifact&>()));
  is<Sentences>(load_sentences(arg<const Artifact&>(), arg<std::size_t>()));
  is<std::vector<TripleOccurrence>>(
      load_triple_occurrences(arg<const Artifact&>(), arg<std::size_t>(), arg<bool>()));
  is<std::string>(describe_labels(arg<const Artifact&>()));
  is<std::vector<Task>>(partition_tasks(arg<const Artifact&>()));
}

}  // namespace api
