#include "kernels/postings.hpp"

namespace syntagma {

Postings::Postings(std::span<const std::uint64_t> keys) {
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

}  // namespace syntagma
