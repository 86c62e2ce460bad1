#include "syntagma/stages/vectors/vectors.hpp"

#include "stages/vectors/counts/svd_stage.hpp"
#include "stages/vectors/joined_words.hpp"
#include "stages/vectors/space_uses.hpp"
#include "syntagma/core/named_rows.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/corpus/word_keys.hpp"
#include "syntagma/stages/corpus/triples.hpp"
#include "syntagma/stages/encoding/encoder.hpp"

namespace syntagma {

const Key<std::size_t> kVectorDimensions{
    "vectors.dimensions", 100, "The length of a vector.", {.min = 1, .max = 4096}};
const Key<std::size_t> kVectorSeed{
    "vectors.seed", 1, "Seeds the vectors' random start.", {.inherits = "seed"}};
const Key<std::size_t> kVectorWindow{
    "vectors.window",
    0,
    "Tokens on each side of a word. 0 means 3 for counts and 5 for \"pv\".",
    {.max = 10'000}};
const Key<std::size_t> kVectorMinCount{
    "vectors.min_count", 0,
    "A word that occurs this often gets a row. 0 means 20 for counts (1 with vectors.rows) and 5 "
    "for \"pv\"."};
const Key<bool> kVectorCenter{"vectors.center", false,
                              "Subtract the mean vector, and scale to unit length again."};
const Key<double> kVectorJoinWeight{
    "vectors.join_weight", 0.5, "The second vector's share of a cosine.", {.min = 0, .max = 1}};
const Key<bool> kVectorKeepAll{
    "vectors.keep_all", true,
    "A learner's model keeps every word of the file or corpus. With false it is smaller and sooner "
    "made, but has only the frequent words and those of its training set."};

namespace {

constexpr VectorMethod kVectorMethods[] = {
    {"count", plan_count_words, plan_count_triples},
    {"pv", plan_pv_words, plan_pv_triples},
    {"file", plan_file_words, plan_count_triples},
    {"encoder", nullptr, nullptr},
};

Texts vector_method_names() { return names_of(kVectorMethods); }

const VectorMethod& vector_method(std::string_view name) {
  return row_named(kVectorMethods, name, "method");
}

Texts joinable_spaces() {
  Texts names = {"none", "sentence", "window"};
  for (const std::string& name : vector_method_names()) names.push_back(name);
  return names;
}

const Key<std::string> kVectorMethod{
    "vectors.method",
    "count",
    "How vectors are made. For trees, a job that has [encoder] uses that unless this is set.",
    {.choices = vector_method_names}};
const Key<Paths> kVectorCorpus{
    "vectors.corpus",
    {},
    "Make word vectors from these files, which may be plain text, not from corpus.files."};
const Key<std::string> kVectorJoin{
    "vectors.join",
    "none",
    "Append a second vector to each word's: counts in another context, or another method's.",
    {.choices = joinable_spaces}};

}  // namespace

void WantedWords::note_in(Planner& planner) const {
  planner.add_to_digest(keys);
  planner.add_to_digest(triples);
  planner.add_to_digest(texts);
  if (use != SpaceUse::benchmarks) planner.add_to_digest(use);
}

Texts wanted_keys(const WantedWords& wanted) {
  StringIndex all;
  const auto add = [&](const Texts& keys) {
    for (const std::string& key : keys) all.intern(key);
  };
  if (wanted.keys.value) add(*wanted.keys);
  if (wanted.triples != nullptr) add(load_triples(wanted.triples->artifact())->words.strings());
  for (const Stage* text : wanted.texts) add(text->artifact().result().read_strings("words"));
  return all.strings();
}

std::vector<std::pair<std::string, WordId>> wanted_in(const Vocabulary& vocabulary,
                                                      const WantedWords& wanted) {
  std::vector<std::pair<std::string, WordId>> found;
  for (const std::string& key : wanted_keys(wanted)) {
    if (const auto id = vocabulary.match(key)) found.emplace_back(key, *id);
  }
  for (WordId id = 0; wanted.use == SpaceUse::model && id < vocabulary.size(); ++id) {
    std::string key(vocabulary.words[id]);
    const char tag = split_key(key).tag;
    if (tag == '\0') key += kAnyContentTag;
    if (tag != 'x') found.emplace_back(std::move(key), id);
  }
  return found;
}

const Stage& plan_word_corpus(Planner& planner) {
  return plan_corpus(planner, planner.is_set(kVectorCorpus) ? kVectorCorpus : kCorpusFiles);
}

bool vectors_are_contextual(Planner& planner) {
  return planner.get(kVectorMethod) == "encoder" ||
         (!planner.is_set(kVectorMethod) &&
          (has_encoder(planner) || !first_vector_file(planner.job()).empty()));
}

const Stage& plan_word_space(Planner& planner, const WantedWords& wanted) {
  if (is_for_trees(wanted)) {
    const std::string& join = planner.get(kVectorJoin);
    if (join == "encoder" || (vectors_are_contextual(planner) && join != "none")) {
      throw InputError(planner.where(kVectorJoin),
                       "an encoder's vectors of a tree's words cannot be joined with others",
                       "remove vectors.join");
    }
    if (vectors_are_contextual(planner)) return plan_encoder_space(planner);
  }
  const Stage& first = vector_method(planner.get(kVectorMethod)).words(planner, wanted);
  const std::string& join = planner.get(kVectorJoin);
  if (join == "none") return first;
  const bool is_context = join == "sentence" || join == "window";
  return plan_space_for<JoinedWordStage>(planner, wanted.use, first,
                                         is_context ? plan_count_words_in(planner, wanted, join)
                                                    : vector_method(join).words(planner, wanted));
}

const Stage& plan_triple_space(Planner& planner, const Stage& triples) {
  return vector_method(planner.get(kVectorMethod)).triples(planner, triples);
}

std::shared_ptr<const Space> load_space(const Artifact& space) {
  return cached_on_rank(space, "space", [&] {
    const H5Reader result = space.result();
    return result.has_attribute("svd") ? assemble_model_words(space) : read_space(result);
  });
}

}  // namespace syntagma
