// Items grouped by a 64-bit key.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace syntagma {

class Postings {
 public:
  /// Positions of one key's items.
  struct List {
    std::uint32_t begin = 0, size = 0;
  };

  /// Item i has keys[i], which is a well-mixed hash. Items with key 0 are left out.
  explicit Postings(std::span<const std::uint64_t> keys);

  /// Empty if no item has the key.
  List find(std::uint64_t key) const { return slots_[slot_of(key)].list; }

  /// The item at each position: list after list, and ascending within each.
  const std::vector<std::uint32_t>& items() const { return items_; }

 private:
  struct Slot {
    std::uint64_t key = 0;
    List list;
  };

  std::size_t slot_of(std::uint64_t key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = key & mask;
    while (slots_[slot].key != key && slots_[slot].key != 0) slot = (slot + 1) & mask;
    return slot;
  }
  void grow();

  std::vector<Slot> slots_ = std::vector<Slot>(128);
  std::vector<std::uint32_t> items_;
};

}  // namespace syntagma
