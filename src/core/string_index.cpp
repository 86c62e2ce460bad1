#include "syntagma/core/string_index.hpp"

#include "syntagma/core/hash.hpp"

namespace syntagma {

StringIndex::StringIndex(std::span<const std::string> texts) {
  for (const std::string& text : texts) intern(text);
}

std::size_t StringIndex::slot_of(std::string_view text, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t i = hash & mask;; i = (i + 1) & mask) {
    const Slot& slot = slots_[i];
    if (slot.id == kEmpty || (slot.hash == hash && (*this)[slot.id] == text)) return i;
  }
}

std::uint32_t StringIndex::intern(std::string_view text) {
  const auto hash = static_cast<std::uint32_t>(hash_bytes(text));
  Slot& slot = slots_[slot_of(text, hash)];
  if (slot.id != kEmpty) return slot.id;
  const std::uint32_t id = size();
  slot = {hash, id};
  bytes_.append(text);
  offsets_.push_back(bytes_.size());
  if (2 * offsets_.size() > slots_.size()) grow();
  return id;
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

void StringIndex::grow() {
  std::vector<Slot> larger(2 * slots_.size());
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
