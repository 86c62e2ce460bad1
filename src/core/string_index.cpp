#include "syntagma/core/string_index.hpp"

#include <algorithm>
#include <bit>

#include "syntagma/core/hash.hpp"

namespace syntagma {

StringIndex::StringIndex(std::span<const std::string> texts) {
  intern_all(std::vector<std::string_view>(texts.begin(), texts.end()));
}

std::size_t StringIndex::slot_of(std::string_view text, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t i = hash & mask;; i = (i + 1) & mask) {
    const Slot& slot = slots_[i];
    if (slot.id == kEmpty || (slot.hash == hash && (*this)[slot.id] == text)) return i;
  }
}

std::uint32_t StringIndex::intern_hashed(std::string_view text, std::uint32_t hash) {
  Slot& slot = slots_[slot_of(text, hash)];
  if (slot.id != kEmpty) return slot.id;
  const std::uint32_t id = size();
  slot = {hash, id};
  bytes_.append(text);
  offsets_.push_back(bytes_.size());
  if (2 * offsets_.size() > slots_.size()) make_room(size());
  return id;
}

std::uint32_t StringIndex::intern(std::string_view text) {
  return intern_hashed(text, static_cast<std::uint32_t>(hash_bytes(text)));
}

// A look-up reads a slot, then an offset and then the bytes, so each is fetched a step earlier.
std::vector<std::uint32_t> StringIndex::intern_all(std::span<const std::string_view> texts) {
  constexpr std::size_t kStep = 6;
  make_room(texts.size());
  std::vector<std::uint32_t> numbers(texts.size() + 3 * kStep);  // at first, the hashes
  for (std::size_t i = 0; i < texts.size(); ++i)
    numbers[i] = static_cast<std::uint32_t>(hash_bytes(texts[i]));
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const auto slot = [&](std::size_t steps) {
      return &slots_[numbers[i + steps * kStep] & (slots_.size() - 1)];
    };
    __builtin_prefetch(slot(3));
    __builtin_prefetch(&offsets_[std::min(slot(2)->id, size())]);
    __builtin_prefetch(bytes_.data() + offsets_[std::min(slot(1)->id, size())]);
    numbers[i] = intern_hashed(texts[i], numbers[i]);
  }
  numbers.resize(texts.size());
  return numbers;
}

std::optional<std::uint32_t> StringIndex::find(std::string_view text) const {
  const Slot& slot = slots_[slot_of(text, static_cast<std::uint32_t>(hash_bytes(text)))];
  if (slot.id == kEmpty) return std::nullopt;
  return slot.id;
}

std::vector<std::string> StringIndex::strings() const {
  std::vector<std::string> texts;
  texts.reserve(size());
  for (std::uint32_t id = 0; id < size(); ++id) texts.emplace_back((*this)[id]);
  return texts;
}

void StringIndex::make_room(std::size_t count) {
  if (2 * (count + 1) <= slots_.size()) return;
  std::vector<Slot> larger(std::bit_ceil(2 * (count + 1)));
  const std::size_t mask = larger.size() - 1;
  for (const Slot& slot : slots_) {
    if (slot.id == kEmpty) continue;
    std::size_t i = slot.hash & mask;
    while (larger[i].id != kEmpty) i = (i + 1) & mask;
    larger[i] = slot;
  }
  slots_ = std::move(larger);
}

}  // namespace syntagma
