#include "syntagma/vectors/weighting.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>

#include "syntagma/core/linalg.hpp"

namespace syntagma {
namespace {

/// What a scheme may know of one cell. The logarithms come from tables and sums.
struct WeightedCell {
  double count, expected, total, shifted_pmi;
};

struct WeightScheme {
  std::string_view name;
  bool uses_smoothing, uses_shift;
  double (*weight)(const WeightedCell&);
};

constexpr std::array kWeightSchemes = {
    WeightScheme{"ttest", true, false,
                 [](const WeightedCell& c) {
                   return (c.count - c.expected) / std::sqrt(c.expected * c.total);
                 }},
    WeightScheme{"ppmi", true, true, [](const WeightedCell& c) { return c.shifted_pmi; }},
    WeightScheme{"plmi", true, true, [](const WeightedCell& c) { return c.count * c.shifted_pmi; }},
    WeightScheme{"log", false, false, [](const WeightedCell& c) { return std::log1p(c.count); }},
    WeightScheme{"none", false, false, [](const WeightedCell& c) { return c.count; }}};

const WeightScheme& weight_scheme(std::string_view name) {
  const auto found = std::ranges::find(kWeightSchemes, name, &WeightScheme::name);
  if (found == kWeightSchemes.end()) throw std::logic_error("unknown weighting");
  return *found;
}

struct ColumnChance {
  double probability, log_probability;
};

std::vector<ColumnChance> column_chances(std::span<const std::uint64_t> sums, double smoothing) {
  std::vector<ColumnChance> chances;
  double total = 0;
  for (const std::uint64_t sum : sums) {
    chances.push_back({sum == 0 ? 0 : std::pow(static_cast<double>(sum), smoothing)});
    total += chances.back().probability;
  }
  for (auto& [probability, log_probability] : chances) {
    if (probability > 0) log_probability = std::log(probability /= total);
  }
  return chances;
}

/// A positive weight and its column as one integer, which is larger for the entry to prefer.
std::uint64_t pack_entry(float weight, std::uint32_t column) {
  return std::uint64_t{std::bit_cast<std::uint32_t>(weight)} << 32 | ~column;
}

void append_entries(std::span<const std::uint64_t> entries, SparseWeights& weights) {
  const std::size_t first = weights.columns.size();
  weights.columns.resize(first + entries.size());
  weights.values.resize(first + entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    weights.columns[first + i] = ~static_cast<std::uint32_t>(entries[i]);
    weights.values[first + i] = std::bit_cast<float>(static_cast<std::uint32_t>(entries[i] >> 32));
  }
  weights.end_row();
}

}  // namespace

std::vector<std::string> weighting_schemes() {
  std::vector<std::string> names;
  for (const WeightScheme& scheme : kWeightSchemes) names.emplace_back(scheme.name);
  return names;
}

bool weighting_uses_smoothing(std::string_view scheme) {
  return weight_scheme(scheme).uses_smoothing;
}

bool weighting_uses_shift(std::string_view scheme) { return weight_scheme(scheme).uses_shift; }

SparseWeights weigh(const SparseCounts& counts, std::span<const std::uint64_t> column_sums,
                    const Weighting& weighting) {
  const auto weight_of = weight_scheme(weighting.scheme).weight;
  const std::vector<ColumnChance> chances = column_chances(column_sums, weighting.smoothing);
  const double total = std::accumulate(column_sums.begin(), column_sums.end(), 0.0);
  std::array<double, 1024> logs{};
  for (std::size_t n = 1; n < logs.size(); ++n) logs[n] = std::log(static_cast<double>(n));

  SparseWeights weights;
  if (weighting.keep == 0) {
    weights.columns.reserve(counts.columns.size());
    weights.values.reserve(counts.columns.size());
  }
  std::vector<std::uint64_t> entries(column_sums.size());
  for (std::size_t r = 0; r < counts.rows(); ++r) {
    const std::size_t begin = counts.starts[r], end = counts.starts[r + 1];
    const auto row_sum = static_cast<double>(std::accumulate(
        counts.values.data() + begin, counts.values.data() + end, std::uint64_t{0}));
    const double log_row = std::log(row_sum * weighting.shift);
    std::size_t size = 0;
    for (std::size_t e = begin; e < end; ++e) {
      const ColumnChance& chance = chances[counts.columns[e]];
      if (chance.probability == 0) continue;
      const std::uint32_t n = counts.values[e];
      const double log_n = n < logs.size() ? logs[n] : std::log(n);
      const auto weight =
          static_cast<float>(weight_of({static_cast<double>(n), row_sum * chance.probability, total,
                                        log_n - log_row - chance.log_probability}));
      entries[size] = pack_entry(weight, counts.columns[e]);
      size += static_cast<std::size_t>(weight > 1e-12F);  // less is the rounding of a true 0
    }
    if (weighting.keep > 0 && size > weighting.keep) {
      std::nth_element(entries.data(), entries.data() + weighting.keep, entries.data() + size,
                       std::greater());
      size = weighting.keep;
    }
    append_entries(std::span(entries).first(size), weights);
    if (weighting.normalize) normalize(std::span(weights.values).last(size));
  }
  return weights;
}

}  // namespace syntagma
