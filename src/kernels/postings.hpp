// Items grouped by a 64-bit key.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/hash_table.hpp"

namespace syntagma {

class Postings {
 public:
  /// Positions of one key's items.
  struct List {
    std::uint32_t begin = 0, size = 0;
  };

  /// Item i has keys[i], which is a well-mixed hash. Items with key 0 are left out.
  explicit Postings(std::span<const std::uint64_t> keys) {
    for (const std::uint64_t key : keys) {
      if (key != 0) ++lists_.emplace(key).size;
    }
    // Each list is filled from its end, which leaves `begin` at its start.
    std::uint32_t end = 0;
    for (auto& slot : lists_.slots()) slot.value.begin = end += slot.value.size;
    items_.resize(end);
    for (auto item = static_cast<std::uint32_t>(keys.size()); item-- > 0;) {
      if (keys[item] != 0) items_[--lists_.emplace(keys[item]).begin] = item;
    }
  }

  /// Empty if no item has the key.
  List find(std::uint64_t key) const { return lists_.find(key); }

  /// The item at each position: list after list, and ascending within each.
  const std::vector<std::uint32_t>& items() const { return items_; }

 private:
  HashTable<List> lists_;
  std::vector<std::uint32_t> items_;
};

}  // namespace syntagma
