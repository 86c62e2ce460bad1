// Zhang and Shasha's way with a byte for each gain, and 64 columns in one AVX-512 register. It
// serves where one of the two trees is small, and gains are small multiples of one unit.
#pragma once

#include <array>

#include "syntax/edit_paths.hpp"

namespace syntagma {

struct alignas(64) ByteLanes : std::array<std::uint8_t, 64> {};

/// The gains of equal and of different labels, as multiples of a unit.
struct ByteGains {
  explicit ByteGains(const EditGains& gains);

  Gain unit = 1;
  std::uint8_t same = 0, other = 0;
  /// Of the smaller tree; 0 if these costs, or this CPU, cannot be served.
  std::uint32_t most_nodes = 0;
};

/// A tree of at most ByteGains::most_nodes nodes, as the columns of its keyroots' tables.
class ByteColumns {
 public:
  explicit ByteColumns(const EditOrder& order);

  /// The best gain against a tree of any size, which is read from the same side.
  Gain best_gain(const EditOrder& rows, const ByteGains& gains,
                 std::vector<ByteLanes>& scratch) const;

 private:
  /// Whole tables side by side. Lane 0 is an empty forest, so it always holds 0.
  struct Register {
    ByteLanes node, place;          ///< as in KeyrootColumns::columns
    ByteLanes children;             ///< by node: as in KeyrootColumns::parents, or 0
    std::array<ByteLanes, 6> back;  ///< the lanes 1, 2, 4 ... 32 earlier in the same table, or 0
  };

  std::vector<Register> registers_;
  std::array<std::uint32_t, 64> labels_{};
  std::uint32_t size_;
};

}  // namespace syntagma
