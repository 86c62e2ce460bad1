#include "syntagma/vectors/replicas.hpp"

#include <algorithm>
#include <numeric>

namespace syntagma {
namespace {

/// As in word2vec, the rate ends at this share of its start.
constexpr double kFinalRateShare = 1e-4;

// Replicas that run long from a random start turn their spaces in different directions, and their
// average is then noise. So the first rounds are short.
constexpr std::uint64_t kFirstRoundTokens = 200'000;
constexpr std::uint64_t kRoundGrowth = 4;

/// The mean of R replicas moves a shared row 1/R as far as one model would on the same text, so the
/// rate is multiplied by R. Beyond this factor single steps would overshoot.
constexpr std::uint64_t kMostRateScale = 4;

/// The corpus again and again, its partitions in a new order each time.
class EpochStream {
 public:
  EpochStream(std::span<const std::uint64_t> partition_tokens, std::uint64_t seed)
      : sizes_(partition_tokens), random_(seed, "pv-order"), order_(sizes_.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    random_.shuffle(order_);
  }

  /// At least one token and at most `tokens`; the corpus is not empty.
  TextSlice take(std::uint64_t tokens) {
    while (offset_ == sizes_[order_[at_]]) {
      offset_ = 0;
      at_ = (at_ + 1) % order_.size();
      if (at_ == 0) random_.shuffle(order_);
    }
    const std::uint64_t begin = offset_;
    offset_ = std::min(begin + tokens, sizes_[order_[at_]]);
    return {order_[at_], begin, offset_};
  }

 private:
  std::span<const std::uint64_t> sizes_;
  Random random_;
  std::vector<std::size_t> order_;
  std::size_t at_ = 0;
  std::uint64_t offset_ = 0;
};

/// The next `tokens` tokens, over which the rate falls as `rate` says.
std::vector<TextSlice> take_stretch(EpochStream& stream, std::uint64_t tokens, RateSpan rate) {
  const auto rate_at = [&](std::uint64_t done) {
    return rate.first +
           (rate.last - rate.first) * static_cast<double>(done) / static_cast<double>(tokens);
  };
  std::vector<TextSlice> slices;
  for (std::uint64_t done = 0; done < tokens;) {
    TextSlice& slice = slices.emplace_back(stream.take(tokens - done));
    slice.rate = {rate_at(done), rate_at(done + slice.end - slice.begin)};
    done += slice.end - slice.begin;
  }
  return slices;
}

}  // namespace

std::vector<TrainingRound> schedule_rounds(std::span<const std::uint64_t> partition_tokens,
                                           const ReplicaOptions& options) {
  const auto epoch =
      std::accumulate(partition_tokens.begin(), partition_tokens.end(), std::uint64_t{0});
  const std::uint64_t total = epoch * options.epochs, replicas = options.replicas;
  const double first_rate = options.rate * static_cast<double>(std::min(replicas, kMostRateScale));
  const auto rate_at = [&](std::uint64_t done) {
    const double progress = static_cast<double>(done) / static_cast<double>(total);
    return first_rate * (1 - (1 - kFinalRateShare) * progress);
  };

  // In tokens of all replicas together. They meet at least once an epoch.
  const std::uint64_t longest = std::min(options.round_tokens * replicas, epoch);
  std::uint64_t length = longest;
  if (replicas > 1) length = std::min(kFirstRoundTokens * replicas, longest / kRoundGrowth + 1);

  EpochStream stream(partition_tokens, options.seed);
  std::vector<TrainingRound> rounds;
  for (std::uint64_t done = 0; done < total; length = std::min(length * kRoundGrowth, longest)) {
    const std::uint64_t tokens = std::min(length, total - done);
    const RateSpan rate{rate_at(done), rate_at(done + tokens)};
    TrainingRound& round = rounds.emplace_back();
    for (std::uint64_t r = 0; r < replicas; ++r) {
      round.push_back(take_stretch(stream, (tokens + r) / replicas, rate));
    }
    done += tokens;
  }
  return rounds;
}

void ReplicaAverage::add(std::size_t first, MatrixView<const float> rows,
                         std::span<const std::uint8_t> touched) {
  for (std::size_t r = 0; r < rows.rows; ++r) {
    const auto mean = average_.row(first + r);
    const auto row = rows.row(r);
    std::uint32_t& votes = votes_[first + r];
    if (votes == 0) {
      std::ranges::copy(row, mean.begin());  // if untouched, as it is in every replica
    } else if (touched[r]) {
      const float share = 1 / static_cast<float>(votes + 1);
      for (std::size_t k = 0; k < row.size(); ++k) mean[k] += share * (row[k] - mean[k]);
    }
    votes += touched[r];
  }
}

}  // namespace syntagma
