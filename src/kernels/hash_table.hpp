// A flat table for keys that are hashes already. It is several times as fast as std::unordered_map.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace syntagma {

/// Keys are well mixed and not 0.
template <class Value>
class HashTable {
 public:
  struct Slot {
    std::uint64_t key = 0;
    Value value{};
  };

  /// Value{} if the key is not there.
  const Value& find(std::uint64_t key) const { return slots_[slot_of(key)].value; }

  /// The key's value, which is `fresh` if the key is new. Valid until the next call.
  Value& emplace(std::uint64_t key, Value fresh = {}) {
    if (2 * size_ >= slots_.size()) grow();
    Slot& slot = slots_[slot_of(key)];
    if (slot.key == 0) {
      slot = {key, fresh};
      ++size_;
    }
    return slot.value;
  }

  /// Starts to fetch the key's slot from memory.
  void prefetch(std::uint64_t key) const { __builtin_prefetch(&slots_[key & (slots_.size() - 1)]); }

  /// Keeps the room.
  void clear() {
    slots_.assign(slots_.size(), {});
    size_ = 0;
  }

 private:
  std::size_t slot_of(std::uint64_t key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = key & mask;
    while (slots_[slot].key != key && slots_[slot].key != 0) slot = (slot + 1) & mask;
    return slot;
  }

  void grow() {
    const auto old = std::exchange(slots_, std::vector<Slot>(4 * slots_.size()));
    for (const Slot& slot : old) {
      if (slot.key != 0) slots_[slot_of(slot.key)] = slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(128);
  std::size_t size_ = 0;
};

}  // namespace syntagma
