#include "collections/sample.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <map>

#include "core/interrupt.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/core/simd.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kMostPermutations = 100'000, kMostSideBytes = std::size_t{1} << 32;

/// Lengths are alike if they agree in their first five bits: exactly up to 32, then within 6%.
std::uint32_t length_band(std::uint32_t length) {
  const int dropped = std::max(static_cast<int>(std::bit_width(length)) - 5, 0);
  return length >> dropped << dropped;
}

constexpr auto kBitsOfBytes = [] {
  std::array<std::array<double, 8>, 256> bits{};
  for (std::size_t byte = 0; byte < 256; ++byte) {
    for (std::size_t bit = 0; bit < 8; ++bit)
      bits[byte][bit] = static_cast<double>(byte >> bit & 1);
  }
  return bits;
}();

SYNTAGMA_VECTORIZED void add_to_set_bits(double* sums, const std::uint8_t* bytes, std::size_t size,
                                         double value) {
  for (std::size_t b = 0; b < size; ++b) {
    const double* const bits = kBitsOfBytes[bytes[b]].data();
#pragma omp simd
    for (std::size_t bit = 0; bit < 8; ++bit) sums[8 * b + bit] += value * bits[bit];
  }
}

}  // namespace

void add_to_sides(std::span<double> sums, std::span<const std::uint8_t> sides, double value) {
  add_to_set_bits(sums.data(), sides.data(), sides.size(), value);
}

Sample::Sample(std::span<const CollectionLengths> collections, const DiversitySettings& settings)
    : sizes_(collections.size()) {
  for (std::uint32_t c = 0; c < collections.size(); ++c) {
    lengths_.insert(lengths_.end(), collections[c].lengths.begin(), collections[c].lengths.end());
    collection_.resize(lengths_.size(), c);
    sizes_[c] = collections[c].lengths.size();
  }
  const auto require_pairs = [&](std::string_view which, std::string_view remedy) {
    for (std::size_t c = 0; c < sizes_.size(); ++c) {
      if (sizes_[c] >= 2) continue;
      throw InputError({collections[c].name},
                       fmt::format("has {} {}, and diversity needs two or more",
                                   sizes_[c] == 0 ? "no tree" : "one tree", which),
                       remedy);
    }
  };
  require_pairs("in all", "give more trees; a quoted glob makes one collection of several files");

  std::map<std::uint32_t, std::vector<std::size_t>> bands;
  for (std::size_t item = 0; item < items(); ++item)
    bands[settings.match_lengths ? length_band(lengths_[item]) : 0].push_back(item);
  std::vector<std::vector<std::size_t>> strata;
  for (auto& band : bands) strata.push_back(std::move(band.second));
  if (settings.match_lengths) match(strata, settings.kernel.seed);
  require_pairs("of a length that every collection has", "do not match lengths");

  if (collections.size() != 2) return;
  const std::size_t most = std::min(kMostPermutations, 8 * kMostSideBytes / items());
  if (settings.permutations > most) {
    throw InputError(
        fmt::format("{} permutations of {} trees are too many", settings.permutations, items()),
        fmt::format("ask for at most {}", most));
  }
  splits_ = settings.permutations + 1;
  sides_ = {items(), (splits_ + 7) / 8};
  for (auto& stratum : strata) {
    std::erase_if(stratum, [&](std::size_t item) { return collection_[item] == kLeftOut; });
    if (!stratum.empty()) deal(stratum, settings.kernel.seed);
  }
}

void Sample::match(const std::vector<std::vector<std::size_t>>& strata, std::uint64_t seed) {
  for (std::vector<std::size_t> stratum : strata) {
    std::vector<std::size_t> counts(collections());
    for (const std::size_t item : stratum) ++counts[collection_[item]];
    const std::size_t kept = std::ranges::min(counts);
    Random(seed, "match-lengths", stratum[0]).shuffle(stratum);
    for (const std::size_t item : stratum) {
      std::size_t& count = counts[collection_[item]];
      if (count == kept) continue;
      --count;
      --sizes_[collection_[item]];
      collection_[item] = kLeftOut;
    }
  }
}

// Each permutation gives the first collection as many of the stratum's items as it has.
void Sample::deal(const std::vector<std::size_t>& stratum, std::uint64_t seed) {
  std::size_t first = 0, left = stratum.size();
  for (const std::size_t item : stratum) first += collection_[item] == 0 ? 1 : 0;
  std::vector<std::size_t> wanted(splits_, first);
  Random random(seed, "permutations", stratum[0]);
  for (const std::size_t item : stratum) {
    interruption_point();
    const auto bits = sides_.row(item);
    bits[0] = collection_[item] == 0 ? 1 : 0;
    for (std::size_t s = 1; s < splits_; ++s) {
      const unsigned taken = random.below(left) < wanted[s] ? 1 : 0;
      wanted[s] -= taken;
      bits[s / 8] |= static_cast<std::uint8_t>(taken << s % 8);
    }
    --left;
  }
}

std::vector<std::size_t> Sample::spaced(std::size_t collection, std::size_t count) const {
  std::vector<std::size_t> chosen;
  for (std::size_t item = 0, seen = 0; item < items(); ++item) {
    if (collection_[item] == collection && seen++ * count >= chosen.size() * sizes_[collection])
      chosen.push_back(item);
  }
  return chosen;
}

}  // namespace syntagma
