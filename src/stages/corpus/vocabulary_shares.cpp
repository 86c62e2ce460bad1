#include "stages/corpus/vocabulary_shares.hpp"

#include <algorithm>

#include "store/slices.hpp"
#include "syntagma/core/hash.hpp"

namespace syntagma {

std::size_t vocabulary_shares(const Artifact& corpus) {
  constexpr std::size_t kShareWords = 100'000, kMostShares = 64;
  const std::size_t words =
      corpus.parts(kMergeRound) * corpus.part(0, kMergeRound).shape("counts")[0];
  return words < 2 * kShareWords ? 0 : std::min(kMostShares, words / kShareWords);
}

void deal_words(const H5Reader& group, std::size_t shares, H5Writer& part) {
  const auto counts = group.read<std::uint64_t>("counts");
  const auto documents = group.read<std::uint64_t>("documents");
  const std::string bytes = read_key_list(group, "words");
  std::vector<std::string> words(shares);
  std::vector<std::vector<std::uint64_t>> numbers(shares);
  std::vector<std::uint8_t> share_of;
  for (const std::string_view key : split_keys(bytes)) {
    const std::size_t id = share_of.size(), share = (hash_bytes(key) >> 32) % shares;
    share_of.push_back(static_cast<std::uint8_t>(share));
    words[share].append(key).push_back('\n');
    numbers[share].insert(numbers[share].end(), {counts[id], documents[id]});
  }
  SliceWriter<char> word_slices(part, "words", bytes.size());
  SliceWriter<std::uint64_t> number_slices(part, "numbers", 2 * counts.size());
  for (std::size_t share = 0; share < shares; ++share) {
    word_slices.add(words[share]);
    number_slices.add(numbers[share]);
  }
  word_slices.finish();
  number_slices.finish();
  write_slice(part, "shares", share_of);
  CorpusNotes notes;
  notes.add(group);
  notes.write(part);
  skip_sync(part);
}

void merge_share(const Artifact& corpus, std::size_t share, H5Writer& part) {
  Vocabulary vocabulary;
  std::vector<WordId> ids;  // of the words as they were dealt, group after group
  for (std::size_t group = 0, groups = corpus.parts(kMergeRound); group < groups; ++group) {
    const SlicedPart dealt(corpus, {kDealRound, group});
    const auto bytes = dealt.read<char>("words", share);
    const auto numbers = dealt.read<std::uint64_t>("numbers", share);
    std::size_t at = 0;
    for (const WordId id : vocabulary.intern_all(split_keys(bytes_of<char>(bytes)))) {
      ids.push_back(id);
      vocabulary.counts[id] += numbers[at++];
      vocabulary.documents[id] += numbers[at++];
    }
  }
  const std::vector<WordId> ranks = vocabulary.rank();
  for (WordId& id : ids) id = ranks[id];
  write_vocabulary(part, vocabulary);
  part.write("ids", ids);
  skip_sync(part);
}

CorpusNotes interleave_shares(const Artifact& corpus, H5Writer& result) {
  std::vector<RankedWords> shares;
  std::vector<std::vector<WordId>> dealt_ids;
  for (std::size_t s = 0, count = corpus.parts(kShareRound); s < count; ++s) {
    const H5Reader part = corpus.part(s, kShareRound);
    shares.push_back({read_key_list(part, "words"), part.read<std::uint64_t>("counts"),
                      part.read<std::uint64_t>("documents")});
    dealt_ids.push_back(part.read<WordId>("ids"));
  }
  const InterleavedWords all = interleave(shares);

  CorpusNotes notes;
  std::vector<std::size_t> next(shares.size());
  for (std::size_t group = 0, groups = corpus.parts(kMergeRound); group < groups; ++group) {
    const H5Reader dealt = corpus.part(group, kDealRound);
    notes.add(dealt);
    std::vector<WordId> ids = dealt.read<WordId>("shares");
    for (WordId& id : ids) id = all.ids[id][dealt_ids[id][next[id]++]];
    result.write(id_map_name(group), ids);
  }
  write_vocabulary(result, all.words);
  notes.write(result);
  return notes;
}

}  // namespace syntagma
