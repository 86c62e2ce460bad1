#include "syntagma/vectors/weighting.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>

#include "core/pages.hpp"
#include "syntagma/core/linalg.hpp"

namespace syntagma {
namespace {

/// One factor of a cell's expected count e = n(w) p(c), in the forms that the schemes need.
struct ChanceFactor {
  double value = 0, log = 0, inverse_root = 0;
};

struct WeightedCell {
  std::uint32_t count;
  const ChanceFactor &row, &column;
};

const auto kSmallLogs = [] {
  std::array<double, 1024> logs{};
  for (std::size_t n = 1; n < logs.size(); ++n) logs[n] = std::log(static_cast<double>(n));
  return logs;
}();

double log_of_count(std::uint64_t n) {
  return n < kSmallLogs.size() ? kSmallLogs[n] : std::log(static_cast<double>(n));
}

// The row's factor has the shift in its logarithm, and N in its root.
double ttest_weight(const WeightedCell& c) {
  return (c.count - c.row.value * c.column.value) * c.row.inverse_root * c.column.inverse_root;
}
double pmi_weight(const WeightedCell& c) {
  return log_of_count(c.count) - c.row.log - c.column.log;
}
double local_pmi_weight(const WeightedCell& c) { return c.count * pmi_weight(c); }
double log_weight(const WeightedCell& c) { return log_of_count(c.count + std::uint64_t{1}); }
double count_weight(const WeightedCell& c) { return c.count; }

/// The best entries of a row. An entry is a positive weight and its column in one integer, which is
/// larger for the entry to prefer.
class RowEntries {
 public:
  RowEntries(std::size_t columns, std::size_t keep)
      : entries_(columns + 1), keep_(keep == 0 ? columns : std::min(keep, columns)) {}

  /// Those that cannot be among the best are dropped on the way.
  template <double (*Weight)(const WeightedCell&)>
  std::span<const std::uint64_t> select(const SparseCounts& counts, std::size_t r,
                                        const ChanceFactor& row,
                                        std::span<const ChanceFactor> columns) {
    std::size_t size = 0;
    float least = 1e-12F;  // less is the rounding of a true 0
    for (std::size_t e = counts.starts[r], end = counts.starts[r + 1]; e < end; ++e) {
      const std::uint32_t column = counts.columns[e];
      if (columns[column].value == 0) continue;
      const auto weight = static_cast<float>(Weight({counts.values[e], row, columns[column]}));
      entries_[size] = std::uint64_t{std::bit_cast<std::uint32_t>(weight)} << 32 | ~column;
      size += static_cast<std::size_t>(weight >= least);
      if (size == 3 * keep_) least = truncate(size);
    }
    if (size > keep_) truncate(size);
    return std::span(entries_).first(size);
  }

  static float weight_of(std::uint64_t entry) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(entry >> 32));
  }
  static std::uint32_t column_of(std::uint64_t entry) { return ~static_cast<std::uint32_t>(entry); }

 private:
  /// Returns the least weight that is left.
  float truncate(std::size_t& size) {
    std::uint64_t* first = entries_.data();
    std::nth_element(first, first + keep_ - 1, first + size, std::greater());
    size = keep_;
    return weight_of(entries_[keep_ - 1]);
  }

  std::vector<std::uint64_t> entries_;
  std::size_t keep_;
};

struct WeightScheme {
  std::string_view name;
  bool uses_smoothing, uses_shift;
  decltype(&RowEntries::select<count_weight>) select;
};

constexpr std::array kWeightSchemes = {
    WeightScheme{"ttest", true, false, &RowEntries::select<ttest_weight>},
    WeightScheme{"ppmi", true, true, &RowEntries::select<pmi_weight>},
    WeightScheme{"plmi", true, true, &RowEntries::select<local_pmi_weight>},
    WeightScheme{"log", false, false, &RowEntries::select<log_weight>},
    WeightScheme{"none", false, false, &RowEntries::select<count_weight>}};

const WeightScheme& weight_scheme(std::string_view name) {
  const auto found = std::ranges::find(kWeightSchemes, name, &WeightScheme::name);
  if (found == kWeightSchemes.end()) throw std::logic_error("unknown weighting");
  return *found;
}

std::vector<ChanceFactor> column_chances(std::span<const std::uint64_t> sums, double smoothing) {
  std::vector<ChanceFactor> chances;
  double total = 0;
  for (const std::uint64_t sum : sums) {
    chances.push_back({sum == 0 ? 0 : std::pow(static_cast<double>(sum), smoothing)});
    total += chances.back().value;
  }
  for (ChanceFactor& chance : chances) {
    const double p = chance.value / total;
    if (p > 0) chance = {p, std::log(p), 1 / std::sqrt(p)};
  }
  return chances;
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
  const auto select = weight_scheme(weighting.scheme).select;
  const std::vector<ChanceFactor> chances = column_chances(column_sums, weighting.smoothing);
  const double total = std::accumulate(column_sums.begin(), column_sums.end(), 0.0);

  SparseWeights weights;
  if (weighting.keep == 0) {
    weights.columns.reserve(counts.columns.size());
    weights.values.reserve(counts.columns.size());
  }
  RowEntries best(column_sums.size(), weighting.keep);
  std::vector<std::uint32_t> columns(column_sums.size());
  std::vector<float> values(column_sums.size());
  for (std::size_t r = 0; r < counts.rows(); ++r) {
    const std::size_t begin = counts.starts[r], end = counts.starts[r + 1];
    const auto row_sum = static_cast<double>(std::accumulate(
        counts.values.data() + begin, counts.values.data() + end, std::uint64_t{0}));
    const ChanceFactor row{row_sum, std::log(row_sum * weighting.shift),
                           1 / std::sqrt(row_sum * total)};
    const std::span<const std::uint64_t> entries = (best.*select)(counts, r, row, chances);
    for (std::size_t i = 0; i < entries.size(); ++i) {
      columns[i] = RowEntries::column_of(entries[i]);
      values[i] = RowEntries::weight_of(entries[i]);
    }
    if (weighting.normalize) normalize({values.data(), entries.size()});
    append_mapped(weights.columns, {columns.data(), entries.size()});
    append_mapped(weights.values, {values.data(), entries.size()});
    weights.end_row();
  }
  return weights;
}

}  // namespace syntagma
