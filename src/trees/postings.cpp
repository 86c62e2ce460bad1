#include "trees/postings.hpp"

#include <utility>

namespace syntagma {

Postings::Postings(std::span<const std::uint64_t> keys) {
  std::size_t distinct = 0;
  for (const std::uint64_t key : keys) {
    if (key == 0) continue;
    Slot& slot = slots_[slot_of(key)];
    slot.key = key;
    if (slot.list.size++ == 0 && 2 * ++distinct > slots_.size()) grow();
  }
  // Each list is filled from its end, which leaves `begin` at its start.
  std::uint32_t end = 0;
  for (Slot& slot : slots_) slot.list.begin = end += slot.list.size;
  items_.resize(end);
  for (auto item = static_cast<std::uint32_t>(keys.size()); item-- > 0;) {
    if (keys[item] != 0) items_[--slots_[slot_of(keys[item])].list.begin] = item;
  }
}

void Postings::grow() {
  const auto old = std::exchange(slots_, std::vector<Slot>(4 * slots_.size()));
  for (const Slot& slot : old) {
    if (slot.key != 0) slots_[slot_of(slot.key)] = slot;
  }
}

}  // namespace syntagma
