// Remembers what was worked out for short texts. Texts of differing lengths make a CPU mispredict
// every loop over them; a lookup here has no such loop.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

namespace syntagma {

/// A text that is looked up must be followed by this many readable bytes.
constexpr std::size_t kTextPadding = 64;

/// A cache of 2^Bits values, in which a new text replaces the one in its slot.
template <class T, int Bits>
class TextMemo {
 public:
  /// What `compute` gave for this text and `kind`, or else what it gives now.
  template <class Compute>
  [[gnu::always_inline]] T get(std::string_view text, char kind, const Compute& compute) {
    if (text.empty() || text.size() > kLongest) return compute();
    Words key, mask;
    std::memcpy(key.data(), text.data(), sizeof key);
    std::memcpy(mask.data(), kMasks.data() + sizeof key - text.size(), sizeof key);
    key = {key[0] & mask[0], key[1] & mask[1]};
    const std::uint64_t hash = (key[0] + static_cast<unsigned char>(kind)) * 0x9e3779b97f4a7c15ULL +
                               key[1] * 0xbf58476d1ce4e5b9ULL;
    Slot& slot = slots_[hash >> (64 - Bits)];
    const auto size = static_cast<std::uint8_t>(text.size());
    if (slot.key[0] != key[0] || slot.key[1] != key[1] || slot.size != size || slot.kind != kind) {
      slot = {key, compute(), size, kind};
    }
    return slot.value;
  }

 private:
  using Words = std::array<std::uint64_t, 2>;
  static constexpr std::size_t kLongest = sizeof(Words);
  static constexpr std::array<std::int8_t, 2 * kLongest> kMasks = {-1, -1, -1, -1, -1, -1, -1, -1,
                                                                   -1, -1, -1, -1, -1, -1, -1, -1};
  struct Slot {
    Words key;
    T value;
    std::uint8_t size;
    char kind;
  };
  std::vector<Slot> slots_ = std::vector<Slot>(std::size_t{1} << Bits);
};

}  // namespace syntagma
