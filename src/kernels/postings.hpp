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
  explicit Postings(std::span<const std::uint64_t> keys);
  /// Only the items of `order`, and in that order within each list.
  Postings(std::span<const std::uint64_t> keys, std::span<const std::uint32_t> order);

  /// The place of a key's list in lists(). It is 0, an empty list, if no item has the key.
  std::uint32_t number(std::uint64_t key) const { return numbers_.find(key); }
  List find(std::uint64_t key) const { return lists_[number(key)]; }
  const std::vector<List>& lists() const { return lists_; }
  void prefetch(std::uint64_t key) const { numbers_.prefetch(key); }

  /// The item at each position: list after list, and by default ascending within each.
  const std::vector<std::uint32_t>& items() const { return items_; }

 private:
  template <class ItemAt>
  void group(std::span<const std::uint64_t> keys, std::size_t count, ItemAt item_at);

  HashTable<std::uint32_t> numbers_;
  std::vector<List> lists_;
  std::vector<std::uint32_t> items_;
};

}  // namespace syntagma
