#include "kernels/postings.hpp"

#include <algorithm>

namespace syntagma {

template <class ItemAt>
void Postings::group(std::span<const std::uint64_t> keys, std::size_t count, ItemAt item_at) {
  constexpr std::size_t kAhead = 8, kFewLists = 256;
  std::vector<std::uint32_t> numbers(count);
  lists_.reserve(std::min(count, kFewLists) + 1);
  lists_.emplace_back();
  for (std::size_t i = 0; i < count; ++i) {
    prefetch(keys[item_at(std::min(i + kAhead, count - 1))]);
    const std::uint64_t key = keys[item_at(i)];
    if (key == 0) continue;
    numbers[i] = numbers_.emplace(key, static_cast<std::uint32_t>(lists_.size()));
    if (numbers[i] == lists_.size()) lists_.emplace_back();
    ++lists_[numbers[i]].size;
  }
  // Each list is filled from its end, which leaves `begin` at its start.
  std::uint32_t end = 0;
  for (List& list : lists_) list.begin = end += list.size;
  items_.resize(end);
  for (std::size_t i = count; i-- > 0;) {
    if (numbers[i] != 0) items_[--lists_[numbers[i]].begin] = item_at(i);
  }
}

Postings::Postings(std::span<const std::uint64_t> keys) {
  group(keys, keys.size(), [](std::size_t i) { return static_cast<std::uint32_t>(i); });
}

Postings::Postings(std::span<const std::uint64_t> keys, std::span<const std::uint32_t> order) {
  group(keys, order.size(), [&](std::size_t i) { return order[i]; });
}

}  // namespace syntagma
