// Paths as users write them: with ~, variables and globs.
#include <fmt/core.h>
#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "core/shared_folder.hpp"
#include "formats/packed_name.hpp"
#include "syntagma/job/sources.hpp"

namespace syntagma {
namespace {

namespace fs = std::filesystem;

std::string variable_value(const std::string& name, const Location& where) {
  const char* value = std::getenv(name.c_str());
  if (value != nullptr && *value != '\0') return value;
  throw InputError(where, fmt::format("the variable {} is not set", name),
                   fmt::format("run `export {}=...` first, or write the path out", name));
}

bool in_variable_name(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

/// Of X, X.gz and X.zst, only the first: they are one text, which must not count twice.
std::vector<fs::path> without_packed_copies(const std::vector<fs::path>& files) {
  std::vector<fs::path> kept;
  std::map<fs::path, const fs::path*> by_plain_name;
  for (const fs::path& file : files) {
    const fs::path plain = has_packed_name(file) ? fs::path(file).replace_extension() : file;
    const fs::path* first = by_plain_name.emplace(plain, &file).first->second;
    if (first == &file) {
      kept.push_back(file);
    } else {
      warn({file}, fmt::format("is left out, as a compressed copy of {} that the same glob "
                               "matches; to read it too, name it by itself",
                               first->filename().native()));
    }
  }
  return kept;
}

}  // namespace

std::string resolve_path(std::string_view text, const fs::path& base, const Location& where) {
  if (text.empty()) throw InputError(where, "a path is empty", "name a file");
  // A variable comes from the shell, so a relative one starts at the working folder.
  const bool from_shell = text.starts_with('$') && !text.starts_with("$$");
  std::string path;
  if (text == "~" || text.starts_with("~/")) {
    path = variable_value("HOME", where);
    text.remove_prefix(1);
  }
  while (!text.empty()) {
    std::size_t used = 1;
    if (text.starts_with("${")) {
      used = text.find('}') + 1;
      if (used == 0)
        throw InputError(where, "a path has ${ without }",
                         "close it, or write $$ for a dollar sign");
      path += variable_value(std::string(text.substr(2, used - 3)), where);
    } else if (text[0] == '$' && text.size() > 1 && in_variable_name(text[1])) {
      while (used < text.size() && in_variable_name(text[used])) ++used;
      path += variable_value(std::string(text.substr(1, used - 1)), where);
    } else {
      path += text[0];
      if (text.starts_with("$$")) used = 2;
    }
    text.remove_prefix(used);
  }
  return fs::absolute(from_shell ? fs::path(path) : base / path);
}

// Each part of the path is a glob only if nothing has that very name, such as a folder "[new]".
std::vector<fs::path> match_files(const std::string& pattern) {
  std::vector<fs::path> matches{fs::path()};
  for (const fs::path& name : fs::absolute(pattern)) {
    std::vector<fs::path> longer;
    for (const fs::path& folder : matches) {
      std::error_code unreadable;
      if (fs::exists(fs::symlink_status(folder / name, unreadable))) {
        longer.push_back(folder / name);
        continue;
      }
      if (!fs::is_directory(folder, unreadable) || ::access(folder.c_str(), R_OK) != 0) continue;
      for (const std::string& entry : names_in(folder)) {
        if (::fnmatch(name.c_str(), entry.c_str(), FNM_PERIOD) == 0)
          longer.push_back(folder / entry);
      }
    }
    matches = std::move(longer);
  }
  std::ranges::sort(matches);
  return without_packed_copies(matches);
}

}  // namespace syntagma
