#include "syntagma/corpus/triple_listing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "syntagma/corpus/encoder.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

/// Lemmas are looked up many at a time, since reading drives their index out of the cache.
class WaitingTriples {
 public:
  void add(const ConlluSentence& sentence, const FoundTriple& t) {
    for (const std::uint32_t position : {t.subject, t.verb, t.object}) {
      append_lower_case(lemmas_, sentence.tokens[position].lemma);
      ends_.push_back(lemmas_.size());
    }
  }
  bool is_full() const { return lemmas_.size() + ends_.size() > 1 << 21; }

  void move_to(TripleListing& listing) {
    const auto id = [&](std::size_t i) {
      return listing.lemmas.intern(
          std::string_view(lemmas_).substr(ends_[i], ends_[i + 1] - ends_[i]));
    };
    for (std::size_t i = 0; i + 1 < ends_.size(); i += 3)
      listing.triples.push_back({{id(i), id(i + 1), id(i + 2)}, 1});
    lemmas_.clear();
    ends_.resize(1);
  }

 private:
  std::string lemmas_;
  std::vector<std::size_t> ends_{0};
};

void sort_for_listing(TripleListing& listing) {
  std::vector<WordId> order(listing.lemmas.size()), place(order.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](WordId id) { return listing.lemmas[id]; });
  for (WordId i = 0; i < order.size(); ++i) place[order[i]] = i;
  std::ranges::sort(listing.triples, {}, [&](const CountedTriple& t) {
    return std::tuple(~t.count, place[t.triple.subject], place[t.triple.verb],
                      place[t.triple.object]);
  });
}

}  // namespace

void warn_of_loose_particles(std::uint64_t with_particle, std::uint64_t triples) {
  if (with_particle == 0 || 20 * with_particle < triples) return;
  warn({}, fmt::format(
               "in {} of {} triples the verb has a particle, which is left out; set "
               "corpus.particles or --particles to \"prefix\" (ankündigen) or \"suffix\" (give_up)",
               with_particle, triples));
}

TripleListing list_triples(std::span<const std::filesystem::path> files, bool rich,
                           const TextOptions& options, const ConllScheme& scheme) {
  TripleListing listing;
  LabelSample labels;
  TripleFinder finder;
  WaitingTriples waiting;
  std::uint64_t occurrences = 0, with_particle = 0;
  std::size_t merge_threshold = 1 << 22;
  for (const std::filesystem::path& file : files) {
    ConlluReader reader(file, options);
    reader.follow(scheme);
    for (ConlluSentence sentence; reader.next(sentence);) {
      labels.add(sentence);
      listing.tokens += sentence.tokens.size();
      listing.sentences += sentence.tokens.empty() ? 0 : 1;
      for (const FoundTriple& t : rich ? finder.find(sentence) : finder.find_plain(sentence)) {
        waiting.add(sentence, t);
        ++occurrences;
        with_particle += t.loose_particle ? 1 : 0;
      }
      if (waiting.is_full()) waiting.move_to(listing);
      if (listing.triples.size() >= merge_threshold) {
        sum_triples(listing.triples);
        merge_threshold = std::max(merge_threshold, 2 * listing.triples.size());
      }
    }
  }
  waiting.move_to(listing);
  if (listing.triples.empty()) {
    throw InputError({files.size() == 1 ? files[0].native() : ""},
                     "there is no triple (" + labels.describe() + ")", kNoTriplesRemedy);
  }
  if (scheme.particles == Particles::apart) warn_of_loose_particles(with_particle, occurrences);
  sum_triples(listing.triples);
  sort_for_listing(listing);
  return listing;
}

}  // namespace syntagma
