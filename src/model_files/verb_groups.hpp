// Names in the file of a verb model.
#pragma once

#include <string>
#include <string_view>

namespace syntagma {

inline constexpr std::string_view kVerbsFormat = "syntagma-verbs";

/// HDF5 reads a slash as a path.
inline std::string group_of_word(const std::string& parent, std::string_view key) {
  std::string group = parent + "/";
  for (const char c : key) group += c == '/' ? "%2F" : c == '%' ? "%25" : std::string(1, c);
  return group;
}

inline std::string word_of_group(std::string_view name) {
  std::string key;
  while (!name.empty()) {
    const bool slash = name.starts_with("%2F");
    key += slash ? '/' : name[0];
    name.remove_prefix(slash || name.starts_with("%25") ? 3 : 1);
  }
  return key;
}

}  // namespace syntagma
