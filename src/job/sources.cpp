#include "syntagma/job/sources.hpp"

#include <fmt/core.h>
#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "syntagma/core/hash.hpp"
#include "syntagma/store/records.hpp"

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

// Name by name, and a name that exists stands for itself: a folder called "[new]" is no pattern.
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
      for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
        if (::fnmatch(name.c_str(), entry.path().filename().c_str(), FNM_PERIOD) == 0) {
          longer.push_back(entry.path());
        }
      }
    }
    matches = std::move(longer);
  }
  std::ranges::sort(matches);
  return matches;
}

const Source& SourceIndex::file(const fs::path& path, const Location& where) {
  if (const auto found = files_.find(path); found != files_.end()) return found->second;
  std::error_code unknown;
  const fs::file_status status = fs::status(path, unknown);
  const auto refuse = [&](std::string_view cause, std::string_view remedy) {
    throw InputError(where, fmt::format("{} {}", path.native(), cause), remedy);
  };
  if (!fs::exists(status)) refuse("does not exist", "check the path");
  if (fs::is_directory(status)) refuse("is a folder", "name its files, as in folder/*");
  if (!fs::is_regular_file(status)) {
    refuse("is a pipe or a device, which ranks cannot share or read twice", "save it as a file");
  }
  if (::access(path.c_str(), R_OK) != 0) refuse("cannot be read", "check its permissions");

  const std::uint64_t bytes = fs::file_size(path);
  const auto modified =
      static_cast<std::uint64_t>(fs::last_write_time(path).time_since_epoch().count());
  const std::uint64_t identity = combine(hash_bytes(path.native(), bytes), modified);
  if (!contents_.contains(identity)) {
    contents_[identity] = hash_file(path);
    changed_ = true;
  }
  return files_[path] = {path, bytes, contents_[identity]};
}

const Sources& SourceIndex::files(const Paths& paths, const Location& where) {
  if (const auto found = sets_.find(paths.patterns); found != sets_.end()) return found->second;
  Sources sources;
  for (const std::string& pattern : paths.patterns) {
    const std::vector<fs::path> matches = match_files(pattern);
    if (matches.empty()) {
      throw InputError(where, "no file matches " + pattern,
                       "check the path; a relative one starts at the job file's folder");
    }
    for (const fs::path& path : matches) {
      const Source& source = sources.files.emplace_back(file(path, where));
      sources.bytes += source.bytes;
      sources.content = combine(sources.content, source.content);
    }
  }
  return sets_[paths.patterns] = std::move(sources);
}

std::string SourceIndex::known() const {
  std::string text;
  for (const auto& [identity, content] : contents_) {
    text += to_record({to_hex(identity), to_hex(content), to_hex(combine(identity, content))});
  }
  return text;
}

// The third field checks the other two, so a damaged line costs only a second reading of its file.
void SourceIndex::learn(std::string_view known) {
  for (const Texts& record : parse_records(known)) {
    if (record.size() != 3) continue;
    const std::uint64_t identity = std::strtoull(record[0].c_str(), nullptr, 16);
    const std::uint64_t content = std::strtoull(record[1].c_str(), nullptr, 16);
    if (record[2] == to_hex(combine(identity, content))) contents_[identity] = content;
  }
}

}  // namespace syntagma
