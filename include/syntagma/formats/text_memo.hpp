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
    const Words key = key_of(text);
    Slot& slot = slots_[place_of(key, kind)];
    if (!slot.holds(key, text.size(), kind))
      slot = {key, compute(), static_cast<std::uint8_t>(text.size()), kind};
    return slot.value;
  }

  /// What get() would give without computing; else null.
  [[gnu::always_inline]] const T* find(std::string_view text, char kind) const {
    if (text.empty() || text.size() > kLongest) return nullptr;
    const Words key = key_of(text);
    const Slot& slot = slots_[place_of(key, kind)];
    return slot.holds(key, text.size(), kind) ? &slot.value : nullptr;
  }

  /// Starts to fetch what a look-up will need.
  void prefetch(std::string_view text, char kind) const {
    if (text.size() <= kLongest) __builtin_prefetch(&slots_[place_of(key_of(text), kind)]);
  }

 private:
  using Words = std::array<std::uint64_t, 2>;
  static constexpr std::size_t kLongest = sizeof(Words);
  static constexpr std::array<std::int8_t, 2 * kLongest> kMasks = {-1, -1, -1, -1, -1, -1, -1, -1,
                                                                   -1, -1, -1, -1, -1, -1, -1, -1};
  struct alignas(32) Slot {
    Words key;
    T value;
    std::uint8_t size;
    char kind;

    [[gnu::always_inline]] bool holds(const Words& other, std::size_t length, char of_kind) const {
      return key[0] == other[0] && key[1] == other[1] && size == length && kind == of_kind;
    }
  };

  [[gnu::always_inline]] static Words key_of(std::string_view text) {
    Words key, mask;
    std::memcpy(key.data(), text.data(), sizeof key);
    std::memcpy(mask.data(), kMasks.data() + sizeof key - text.size(), sizeof key);
    return {key[0] & mask[0], key[1] & mask[1]};
  }

  [[gnu::always_inline]] static std::size_t place_of(const Words& key, char kind) {
    const std::uint64_t hash = (key[0] + static_cast<unsigned char>(kind)) * 0x9e3779b97f4a7c15ULL +
                               key[1] * 0xbf58476d1ce4e5b9ULL;
    return hash >> (64 - Bits);
  }

  std::vector<Slot> slots_ = std::vector<Slot>(std::size_t{1} << Bits);
};

}  // namespace syntagma
