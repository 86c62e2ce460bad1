// Edit costs as gains. Matching two nodes saves deleting one and inserting the other, less the cost
// of renaming. So a distance is the cost of replacing every node, less the best sum of gains.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "syntagma/core/string_index.hpp"
#include "syntagma/syntax/edit_distance.hpp"

namespace syntagma {

/// In billionths, so that sums are exact and do not depend on their order.
using Gain = std::int64_t;
inline constexpr double kGainsPerUnit = 1e9;

class EditGains {
 public:
  /// Throws InputError for a cost that is out of range or listed twice.
  explicit EditGains(const EditCosts& costs);

  /// The number of a label, which is added if it is new.
  std::uint32_t label(std::string_view text);

  Gain deletion(std::uint32_t label) const { return deletions_[label]; }
  Gain insertion(std::uint32_t label) const { return insertions_[label]; }
  bool symmetric() const;

  bool lists_labels() const { return renamings_.rows() > 0; }
  /// The gains of matching two labels that are not listed.
  Gain of_same() const { return deletion_ + insertion_; }
  Gain of_other() const { return std::max<Gain>(of_same() - renaming_, 0); }

  /// The gain of matching the label `from` with each of `to`, or 0 if it would be a loss.
  void fill(std::uint32_t from, std::span<const std::uint32_t> to, Gain* gains) const;

 private:
  StringIndex labels_;
  Gain insertion_, deletion_, renaming_;
  std::vector<Gain> insertions_, deletions_;
  BasicMatrix<Gain> renamings_;  ///< between the listed labels, which have the first numbers
};

}  // namespace syntagma
