// Strings to consecutive integers, and back.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace syntagma {

/// Numbers distinct strings from 0 in the order of their first appearance.
class StringIndex {
 public:
  StringIndex() = default;
  explicit StringIndex(std::span<const std::string> texts);

  /// The number of `text`, which is added if it is new.
  std::uint32_t intern(std::string_view text);
  /// The same for each text in turn. A large index is then read ahead, and so more quickly.
  std::vector<std::uint32_t> intern_all(std::span<const std::string_view> texts);
  std::optional<std::uint32_t> find(std::string_view text) const;

  /// Valid until the next intern().
  std::string_view operator[](std::uint32_t id) const {
    return {bytes_.data() + offsets_[id], offsets_[id + 1] - offsets_[id]};
  }
  std::uint32_t size() const { return static_cast<std::uint32_t>(offsets_.size() - 1); }
  std::vector<std::string> strings() const;

 private:
  static constexpr std::uint32_t kEmpty = UINT32_MAX;
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t id = kEmpty;
  };
  std::size_t slot_of(std::string_view text, std::uint32_t hash) const;
  std::uint32_t intern_hashed(std::string_view text, std::uint32_t hash);
  /// For so many strings.
  void make_room(std::size_t count);

  std::string bytes_;
  std::vector<std::size_t> offsets_{0};
  std::vector<Slot> slots_ = std::vector<Slot>(16);
};

}  // namespace syntagma
