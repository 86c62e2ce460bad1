#include "stages/corpus/stored_corpus.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "stages/corpus/corpus_sizes.hpp"
#include "syntagma/stages/corpus/corpus.hpp"

namespace syntagma {
namespace {

/// Columns of "triples": subject, verb, object, sentence, verb's position, 1 if plain.
constexpr std::size_t kOccurrenceColumns = 6;
constexpr std::size_t kFaultsKept = 5;

/// The corpus's id of each of a partition's own.
std::vector<WordId> corpus_ids(const Artifact& corpus, std::size_t partition) {
  struct LastGroup {
    std::size_t size;
    mutable std::size_t number = SIZE_MAX;
    mutable std::vector<WordId> ids;  ///< the corpus's, of the group's own
  };
  // The size is counted, since release 0.1 made larger groups.
  const auto last = cached_on_rank(
      corpus, "group", [&] { return LastGroup{corpus.part(0, kMergeRound).list("ids").size()}; });
  const std::size_t group = partition / last->size;
  if (last->number != group) last->ids = corpus.result().read<WordId>(id_map_name(group));
  last->number = group;
  std::vector<WordId> ids = corpus.part(group, kMergeRound).read<WordId>(id_map_name(partition));
  for (WordId& id : ids) id = last->ids[id];
  return ids;
}

void write_key_list(H5Writer& file, const std::string& name, const std::string& list) {
  file.write(name, std::span(reinterpret_cast<const std::uint8_t*>(list.data()), list.size()));
}

/// In 16 bits if all values fit, as a partition's ids and counts mostly do. That halves the
/// artifact, and readers get the type that they ask for.
template <class T>
void write_narrowed(H5Writer& file, const std::string& name, const std::vector<T>& values) {
  T bits = 0;
  for (const T value : values) bits |= value;
  if (bits > UINT16_MAX) return file.write(name, values);
  file.write(name, std::vector<std::uint16_t>(values.begin(), values.end()));
}

}  // namespace

std::size_t partitions_per_group(std::size_t partitions) {
  return std::clamp<std::size_t>(static_cast<std::size_t>(std::sqrt(partitions)), 12, 128);
}

std::string id_map_name(std::size_t member) { return "ids/" + std::to_string(member); }

void write_keys(H5Writer& file, const std::string& name, const StringIndex& keys) {
  std::string bytes;
  for (std::uint32_t id = 0; id < keys.size(); ++id) bytes.append(keys[id]).push_back('\n');
  write_key_list(file, name, bytes);
}

std::string read_key_list(const H5Reader& file, const std::string& name) {
  const std::vector<std::uint8_t> bytes = file.read<std::uint8_t>(name);
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

StringIndex read_keys(const H5Reader& file, const std::string& name) {
  StringIndex keys;
  keys.intern_all(split_keys(read_key_list(file, name)));
  return keys;
}

void write_vocabulary(H5Writer& file, const Vocabulary& vocabulary) {
  write_keys(file, "words", vocabulary.words);
  write_narrowed(file, "counts", vocabulary.counts);
  write_narrowed(file, "documents", vocabulary.documents);
}

void write_vocabulary(H5Writer& file, const RankedWords& words) {
  write_key_list(file, "words", words.keys);
  write_narrowed(file, "counts", words.counts);
  write_narrowed(file, "documents", words.documents);
}

std::vector<WordId> merge_vocabulary(const H5Reader& file, Vocabulary& all) {
  const std::vector<std::uint64_t> counts = file.read<std::uint64_t>("counts");
  const std::vector<std::uint64_t> documents = file.read<std::uint64_t>("documents");
  std::vector<WordId> ids = all.intern_all(split_keys(read_key_list(file, "words")));
  for (std::size_t i = 0; i < ids.size(); ++i) {
    all.counts[ids[i]] += counts[i];
    all.documents[ids[i]] += documents[i];
  }
  return ids;
}

void write_partition(H5Writer& part, const Partition& partition) {
  write_vocabulary(part, partition.vocabulary);
  write_narrowed(part, "tokens", partition.sentences.tokens);
  part.write("starts", partition.sentences.starts);
  std::vector<std::uint32_t> cells;
  for (std::size_t i = 0; i < partition.triples.size(); ++i) {
    const auto& [t, sentence, position] = partition.triples[i];
    cells.insert(cells.end(),
                 {t.subject, t.verb, t.object, sentence, position, partition.plain[i]});
  }
  part.write("triples", cells, {partition.triples.size(), kOccurrenceColumns});
  const CorpusNotes notes{{partition.sentences.tokens.size()},
                          partition.sentences.size(),
                          partition.skipped,
                          partition.faults,
                          partition.labels,
                          partition.triples.size(),
                          partition.loose_particles};
  notes.write(part);
}

void CorpusNotes::add(const H5Reader& file) {
  for (const auto n : file.read<std::uint64_t>("partition_tokens")) partition_tokens.push_back(n);
  sentences += static_cast<std::uint64_t>(file.integer("sentences"));
  skipped += static_cast<std::uint64_t>(file.integer("skipped"));
  for (const std::string& fault : file.read_strings("faults")) {
    if (faults.size() < kFaultsKept) faults.push_back(fault);
  }
  for (const std::string& tag : file.read_strings("tags")) labels.tags.insert(tag);
  for (const std::string& name : file.read_strings("relations")) labels.relations.insert(name);
  if (!file.has_attribute("loose_particles")) return;
  triples += static_cast<std::uint64_t>(file.integer("found_triples"));
  loose_particles += static_cast<std::uint64_t>(file.integer("loose_particles"));
}

void CorpusNotes::write(H5Writer& file) const {
  file.write("partition_tokens", partition_tokens);
  file.set_integer("sentences", static_cast<std::int64_t>(sentences));
  file.set_integer("skipped", static_cast<std::int64_t>(skipped));
  file.set_integer("found_triples", static_cast<std::int64_t>(triples));
  file.set_integer("loose_particles", static_cast<std::int64_t>(loose_particles));
  file.write_strings("faults", faults);
  file.write_strings("tags", Texts(labels.tags.begin(), labels.tags.end()));
  file.write_strings("relations", Texts(labels.relations.begin(), labels.relations.end()));
}

void write_counted_triples(H5Writer& file, const std::string& name,
                           std::span<const CountedTriple> triples) {
  std::vector<std::uint32_t> cells;
  cells.reserve(4 * triples.size());
  for (const auto& [t, count] : triples) {
    cells.insert(cells.end(), {t.subject, t.verb, t.object, count});
  }
  file.write(name, cells, {triples.size(), 4});
}

void read_counted_triples(const H5Reader& file, const std::string& name,
                          std::vector<CountedTriple>& triples, std::size_t first, std::size_t end) {
  const std::size_t rows = std::min(end, file.shape(name)[0]) - first;
  const auto cells = file.read_block<std::uint32_t>(name, first, 0, rows, 4);
  for (std::size_t r = 0; r < rows; ++r) {
    triples.push_back({{cells(r, 0), cells(r, 1), cells(r, 2)}, cells(r, 3)});
  }
}

CorpusSummary load_corpus_summary(const Artifact& corpus) {
  CorpusNotes notes;
  notes.add(corpus.result());
  const auto& tokens = notes.partition_tokens;
  return {std::accumulate(tokens.begin(), tokens.end(), std::uint64_t{0}), notes.sentences, tokens};
}

std::string describe_labels(const Artifact& corpus) {
  CorpusNotes notes;
  notes.add(corpus.result());
  return notes.labels.describe();
}

std::shared_ptr<const Vocabulary> load_vocabulary(const Artifact& corpus) {
  return cached_on_rank(corpus, "vocabulary", [&] {
    const H5Reader file = corpus.result();
    return Vocabulary{read_keys(file, "words"), file.read<std::uint64_t>("counts"),
                      file.read<std::uint64_t>("documents")};
  });
}

std::vector<std::uint64_t> load_word_counts(const Artifact& corpus) {
  return corpus.result().read<std::uint64_t>("counts");
}

Sentences load_sentences(const Artifact& corpus, std::size_t partition) {
  const std::vector<WordId> ids = corpus_ids(corpus, partition);
  const H5Reader part = corpus.part(partition, kEncodeRound);
  Sentences sentences{part.read<WordId>("tokens"), part.read<std::uint32_t>("starts")};
  for (WordId& token : sentences.tokens) token = ids[token];
  return sentences;
}

std::vector<TripleOccurrence> load_triple_occurrences(const Artifact& corpus, std::size_t partition,
                                                      bool rich) {
  return load_stored_occurrences(corpus, partition, true, rich);
}

std::vector<TripleOccurrence> load_stored_occurrences(const Artifact& corpus, std::size_t partition,
                                                      bool plain, bool others) {
  const std::vector<WordId> ids = corpus_ids(corpus, partition);
  const auto cells = corpus.part(partition, kEncodeRound).read_matrix<std::uint32_t>("triples");
  std::vector<TripleOccurrence> found;
  for (std::size_t r = 0; r < cells.rows(); ++r) {
    const std::span<const std::uint32_t> row = cells.row(r);
    if (row[5] != 0 ? plain : others)
      found.push_back({{ids[row[0]], ids[row[1]], ids[row[2]]}, row[3], row[4]});
  }
  return found;
}

std::vector<Task> partition_tasks(const Artifact& corpus) {
  const CorpusSummary summary = load_corpus_summary(corpus);
  const double enough = tokens_per_task(static_cast<double>(summary.tokens));
  std::vector<Task> tasks;
  for (std::size_t p = 0; p < summary.partition_tokens.size(); ++p) {
    if (tasks.empty() || tasks.back().cost >= enough) tasks.push_back({1, {p, p}});
    tasks.back().cost += static_cast<double>(summary.partition_tokens[p]);
    ++tasks.back().args[1];
  }
  return tasks;
}

}  // namespace syntagma
