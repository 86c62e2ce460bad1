#include "stages/vectors/counts/context_stages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "stages/vectors/counts/row_counts.hpp"
#include "syntagma/corpus/stopwords.hpp"
#include "syntagma/stages/corpus/triples.hpp"
#include "syntagma/vectors/word_choice.hpp"

namespace syntagma {
namespace {

const Key<std::string> kVectorContext{"vectors.context",
                                      "sentence",
                                      "A word's context. A triple's is always its sentence.",
                                      {.choices = [] {
                                        return Texts{"sentence", "window"};
                                      }}};
const Key<std::size_t> kVectorContexts{
    "vectors.contexts",
    10'000,
    "The columns are so many of the most frequent words that are not stopwords.",
    {.min = 1, .max = 1e7}};
const Key<std::string> kContextTags{
    "vectors.context_tags", "nvjr",
    "Columns are nouns (n), verbs (v), adjectives (j), adverbs (r) or other words (x)."};
const Key<std::string> kRowTags{"vectors.row_tags", "nvjr",
                                "The same for the words that get a row."};
const Key<std::size_t> kVectorRows{
    "vectors.rows", 0,
    "So many of the most frequent words get a row. 0 leaves it to vectors.min_count."};
const Key<Paths> kVectorStopwords{
    "vectors.stopwords",
    {},
    "Files of words that are never columns, in place of the English list; [] for none."};

constexpr std::size_t kDefaultCountWindow = 3, kDefaultRowMinCount = 20;

std::string checked_tags(Planner& planner, const Key<std::string>& key) {
  const std::string& tags = planner.get(key);
  if (tags.empty() || tags.find_first_not_of("nvjrx") != std::string::npos) {
    throw InputError(planner.where(key), fmt::format("{} is '{}'", key.name, tags),
                     "use some of the letters n, v, j, r and x");
  }
  return tags;
}

/// The settings that choose the columns.
class ColumnChoice {
 public:
  explicit ColumnChoice(Planner& planner)
      : choice_{.tags = checked_tags(planner, kContextTags), .limit = planner.get(kVectorContexts)},
        english_(planner.get(kLanguage) == "en"),
        own_stopwords_(planner.is_set(kVectorStopwords)),
        stopword_files_(planner.files(kVectorStopwords).files) {
    planner.add_to_digest(own_stopwords_);
    if (!english_ && !own_stopwords_) {
      throw InputError(planner.where(kLanguage), "there are built-in stopwords only for English",
                       "set vectors.stopwords to a file of them, or to [] for none");
    }
  }

  std::size_t limit() const { return choice_.limit; }

  std::vector<WordId> words(const Vocabulary& vocabulary) const {
    StringIndex own;
    for (const Source& file : stopword_files_) {
      const StringIndex more = read_stopwords(file.path, {.english = english_});
      for (const std::string& word : more.strings()) own.intern(word);
    }
    WordChoice choice = choice_;
    choice.stopwords = own_stopwords_ ? &own : &english_stopwords();
    return choose_words(vocabulary, choice);
  }

 private:
  WordChoice choice_;
  bool english_, own_stopwords_;
  std::vector<Source> stopword_files_;
};

/// What all tasks of an indexing stage share.
struct MatrixLayout {
  std::vector<WordId> row_words;
  std::vector<std::uint32_t> row_of, column_of, own_column;
  std::size_t columns = 0;
};

/// Each task indexes one stretch of the corpus; the result has the sums of the whole matrix.
class ContextStage : public Stage {
 public:
  ContextStage(Planner& planner, const Stage& corpus, std::size_t window)
      : corpus_(corpus), columns_(planner), window_(window) {
    planner.add_to_digest(corpus);
  }

  const Stage& corpus() const { return corpus_; }
  std::size_t window() const { return window_; }

  std::vector<Task> plan(std::size_t) const override {
    return layout()->row_words.empty() ? std::vector<Task>() : partition_tasks(corpus_.artifact());
  }

  void run(const Task& task, H5Writer& part) const override {
    const auto shared = layout();
    ContextIndexer indexer(shared->column_of, shared->columns, shared->own_column, window_);
    for (std::size_t p = task.args[0]; p < task.args[1]; ++p) add_partition(indexer, *shared, p);
    const auto [index, marginals] = std::move(indexer).finish();
    part.write("contexts", index.contexts);
    part.write("ranges", index.ranges);
    part.write("starts", index.starts);
    part.write("row_sums", marginals.rows);
    part.write("column_sums", marginals.columns);
  }

  void finish(H5Writer& result) const override {
    const auto shared = layout();
    const auto add_up = [&](const std::string& name, std::size_t size) {
      std::vector<std::uint64_t> sums(size);
      for (std::size_t p = 0, parts = artifact().parts(); p < parts; ++p) {
        std::ranges::transform(sums, artifact().part(p).read<std::uint64_t>(name), sums.begin(),
                               std::plus());
      }
      result.write(name, sums);
    };
    add_up("row_sums", shared->row_words.size());
    add_up("column_sums", shared->columns);
    result.write("row_words", shared->row_words);
    result.write("own_column", shared->own_column);
  }

 protected:
  virtual std::vector<WordId> row_words(const Vocabulary& vocabulary) const = 0;
  virtual void add_partition(ContextIndexer& indexer, const MatrixLayout& layout,
                             std::size_t partition) const {
    indexer.add_words(load_sentences(corpus_.artifact(), partition), layout.row_of);
  }

  /// For so many rows, which cover this share of the corpus's tokens.
  Estimate estimate_for(double rows, double share) const {
    const Estimate corpus = corpus_.estimate();
    return {.memory = corpus.memory + 24 * share * std::min(corpus.size, 3e7),
            .disk = 12 * share * corpus.size,
            .seconds = corpus.size * (0.1 + share) / 1e7,
            .size = rows};
  }

 private:
  std::shared_ptr<const MatrixLayout> layout() const {
    return cached_on_rank(artifact(), "layout", [&] {
      const auto vocabulary = load_vocabulary(corpus_.artifact());
      const std::vector<WordId> columns = columns_.words(*vocabulary);
      if (columns.empty()) {
        throw InputError("no word of the corpus can be a context",
                         "check vectors.context_tags and vectors.stopwords");
      }
      MatrixLayout made{.row_words = row_words(*vocabulary),
                        .column_of = places_of(columns),
                        .columns = columns.size()};
      made.row_of = places_of(made.row_words);
      for (const WordId word : made.row_words) {
        made.own_column.push_back(word < made.column_of.size() ? made.column_of[word] : kUnused);
      }
      return made;
    });
  }

  const Stage& corpus_;
  ColumnChoice columns_;
  std::size_t window_;
};

std::size_t context_window(Planner& planner, const std::string& context) {
  if ((context.empty() ? planner.get(kVectorContext) : context) == "sentence") return 0;
  const std::size_t window = planner.get(kVectorWindow);
  return window > 0 ? window : kDefaultCountWindow;
}

class WordContextStage : public ContextStage {
 public:
  static constexpr std::string_view kName = "word-contexts";
  static constexpr int kVersion = 1;

  WordContextStage(Planner& planner, const std::string& context)
      : ContextStage(planner, plan_word_corpus(planner), context_window(planner, context)),
        rows_{.tags = checked_tags(planner, kRowTags),
              .min_count = planner.get(kVectorMinCount),
              .limit = planner.get(kVectorRows)} {
    if (rows_.min_count == 0) rows_.min_count = rows_.limit > 0 ? 1 : kDefaultRowMinCount;
  }

  Estimate estimate() const override {
    const double frequent = corpus().estimate().size / static_cast<double>(rows_.min_count);
    const double rows = 2.5 * std::pow(frequent, 0.7);
    return estimate_for(rows_.limit > 0 ? std::min(rows, static_cast<double>(rows_.limit)) : rows,
                        0.45);
  }

 private:
  std::vector<WordId> row_words(const Vocabulary& vocabulary) const override {
    std::vector<WordId> words = choose_words(vocabulary, rows_);
    if (words.empty()) {
      throw InputError(fmt::format("no word with the tags '{}' occurs {} times in the corpus",
                                   rows_.tags, rows_.min_count),
                       "lower vectors.min_count, or check vectors.row_tags");
    }
    return words;
  }

  WordChoice rows_;
};

class RareWordContextStage : public ContextStage {
 public:
  static constexpr std::string_view kName = "rare-word-contexts";
  static constexpr int kVersion = 1;

  RareWordContextStage(Planner& planner, const ContextStage& frequent, const WantedWords& wanted)
      : ContextStage(planner, frequent.corpus(), frequent.window()),
        frequent_(frequent),
        wanted_(wanted) {}

  Estimate estimate() const override { return estimate_for(1000, 0.01); }

 private:
  std::vector<WordId> row_words(const Vocabulary& vocabulary) const override {
    std::vector<bool> has_row(vocabulary.size());
    for (const WordId word : load_row_words(frequent_.artifact())) has_row[word] = true;
    std::vector<WordId> words;
    for (const std::string& key : wanted_keys(wanted_)) {
      const std::optional<WordId> word = vocabulary.match(key);
      if (!word || has_row[*word]) continue;
      has_row[*word] = true;
      words.push_back(*word);
    }
    return words;
  }

  const Stage& frequent_;
  WantedWords wanted_;
};

class TripleContextStage : public ContextStage {
 public:
  static constexpr std::string_view kName = "triple-contexts";
  static constexpr int kVersion = 1;

  TripleContextStage(Planner& planner, const Stage& triples)
      : ContextStage(planner, plan_corpus(planner), 0), triples_(triples) {}

  Estimate estimate() const override { return estimate_for(triples_.estimate().size, 0.05); }

 private:
  std::vector<WordId> row_words(const Vocabulary&) const override {
    const auto set = load_triples(triples_.artifact());
    std::vector<WordId> verbs;
    for (const CountedTriple& row : set->rows) verbs.push_back(set->corpus_ids[row.triple.verb]);
    return verbs;
  }

  void add_partition(ContextIndexer& indexer, const MatrixLayout&,
                     std::size_t partition) const override {
    const Sentences sentences = load_sentences(corpus().artifact(), partition);
    std::uint32_t current = UINT32_MAX;
    for (const ChosenOccurrence& found :
         load_chosen_occurrences(triples_.artifact(), corpus().artifact(), partition)) {
      if (found.sentence != current) indexer.add_sentence(sentences[current = found.sentence]);
      indexer.add_occurrence(found.row, found.verb_position);
    }
  }

  const Stage& triples_;
};

}  // namespace

const Stage& plan_word_contexts(Planner& planner, const std::string& context) {
  return planner.stage<WordContextStage>(context);
}

const Stage& plan_rare_word_contexts(Planner& planner, const Stage& frequent,
                                     const WantedWords& wanted) {
  return planner.stage<RareWordContextStage>(dynamic_cast<const ContextStage&>(frequent), wanted);
}

const Stage& plan_triple_contexts(Planner& planner, const Stage& triples) {
  return planner.stage<TripleContextStage>(triples);
}

const Stage& corpus_of(const Stage& contexts) {
  return dynamic_cast<const ContextStage&>(contexts).corpus();
}

}  // namespace syntagma
