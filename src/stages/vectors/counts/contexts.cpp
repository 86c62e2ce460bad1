#include "stages/vectors/counts/contexts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "stages/corpus/corpus_sizes.hpp"
#include "store/slices.hpp"
#include "syntagma/corpus/stopwords.hpp"
#include "vectors/packed_counts.hpp"

namespace syntagma {
namespace {

const Key<std::size_t> kVectorContexts{
    "vectors.contexts",
    10'000,
    "The columns are so many of the most frequent words that are not stopwords.",
    {.min = 1, .max = 1e7}};
const Key<std::string> kContextTags{
    "vectors.context_tags", "nvjr",
    "Columns are nouns (n), verbs (v), adjectives (j), adverbs (r) or other words (x)."};
const Key<Paths> kVectorStopwords{
    "vectors.stopwords",
    {},
    "Files of words that are never columns, in place of the English list; [] for none."};

}  // namespace

std::string checked_tags(Planner& planner, const Key<std::string>& key) {
  const std::string& tags = planner.get(key);
  if (tags.empty() || tags.find_first_not_of("nvjrx") != std::string::npos) {
    throw InputError(planner.where(key), fmt::format("{} is '{}'", key.name, tags),
                     "use some of the letters n, v, j, r and x");
  }
  return tags;
}

ContextStage::ContextStage(Planner& planner, const Stage& corpus, std::size_t window)
    : corpus_(corpus),
      window_(window),
      columns_{.tags = checked_tags(planner, kContextTags), .limit = planner.get(kVectorContexts)},
      english_(planner.get(kLanguage) == "en"),
      own_stopwords_(planner.is_set(kVectorStopwords)),
      stopword_files_(planner.files(kVectorStopwords)) {
  planner.add_to_digest(own_stopwords_);
  planner.add_to_digest(corpus);
  if (!english_ && !own_stopwords_) {
    throw InputError(planner.where(kLanguage), "there are built-in stopwords only for English",
                     "set vectors.stopwords to a file of them, or to [] for none");
  }
}

std::vector<Task> ContextStage::plan(std::size_t) const {
  return layout()->row_words.empty() ? std::vector<Task>() : partition_tasks(corpus_.artifact());
}

void ContextStage::run(const Task& task, H5Writer& part) const {
  const auto shared = layout();
  ContextIndexer indexer(shared->column_of, shared->columns, shared->own_column, window_);
  for (std::size_t p = task.args[0]; p < task.args[1]; ++p) add_partition(indexer, *shared, p);
  const auto [index, marginals] = std::move(indexer).finish();
  const PackedRows packed = pack_counts(index, shared->own_column, shared->columns);
  std::vector<std::size_t> starts, sizes;
  for (const std::size_t row : row_slices(shared->row_words.size())) {
    if (row > 0) sizes.push_back(packed.starts[row] - starts.back());
    starts.push_back(packed.starts[row]);
  }
  write_slices<std::uint16_t>(part, "counts", packed.codes, starts);
  write_slice(part, "slice_sizes", sizes);
  write_slice(part, "column_sums", marginals.columns);
}

void ContextStage::finish(H5Writer& result) const {
  const auto shared = layout();
  const std::size_t parts = plan(0).size();
  const auto add_up = [&](const std::string& name, std::size_t size) {
    std::vector<std::uint64_t> sums(size);
    for (std::size_t p = 0; p < parts; ++p) {
      std::ranges::transform(sums, SlicedPart(artifact(), {0, p}).read<std::uint64_t>(name),
                             sums.begin(), std::plus());
    }
    result.write(name, sums);
  };
  add_up("slice_sizes", row_slices(shared->row_words.size()).size() - 1);
  add_up("column_sums", shared->columns);
  result.write("row_words", shared->row_words);
  result.set_integer("parts", static_cast<std::int64_t>(parts));
}

Estimate ContextStage::estimate_for(double rows, double share) const {
  const double tokens = corpus_.estimate().size,
               per_task = std::min(tokens, tokens_per_task(tokens));
  const double tasks = std::ceil(tokens / tokens_per_task(tokens));
  // An occurrence adds about five cells of two bytes, or two within a small window.
  const double stored = window_ == 0 ? 12 : std::min(12.0, 1.5 * static_cast<double>(window_));
  return {.memory = vocabulary_bytes(tokens) + (3 + 28 * share) * per_task + 60 * rows,
          .disk = stored * share * tokens + 4 * rows * tasks,
          .seconds = tokens * (0.1 + share) / 6e6,
          .size = rows,
          .tasks = tasks,
          .parts = tasks};
}

std::shared_ptr<const ContextStage::Layout> ContextStage::layout() const {
  return cached_on_rank(artifact(), "layout", [&] {
    const auto vocabulary = load_vocabulary(corpus_.artifact());
    StringIndex own;
    for (const Source& file : stopword_files_.files) {
      const StringIndex more = read_stopwords(file.path, {.english = english_});
      for (const std::string& word : more.strings()) own.intern(word);
    }
    WordChoice choice = columns_;
    choice.stopwords = own_stopwords_ ? &own : &english_stopwords();
    const std::vector<WordId> columns = choose_words(*vocabulary, choice);
    if (columns.empty()) {
      throw InputError("no word of the corpus can be a context",
                       "check vectors.context_tags and vectors.stopwords");
    }
    Layout made{.row_words = row_words(*vocabulary),
                .column_of = places_of(columns),
                .columns = columns.size()};
    made.row_of = places_of(made.row_words);
    for (const WordId word : made.row_words) {
      made.own_column.push_back(word < made.column_of.size() ? made.column_of[word] : kUnused);
    }
    return made;
  });
}

}  // namespace syntagma
