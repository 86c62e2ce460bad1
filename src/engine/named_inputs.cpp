#include "engine/named_inputs.hpp"

#include <set>

namespace syntagma {

namespace fs = std::filesystem;

std::optional<fs::path> named_input(const Job& job, const std::string& argument, bool is_model) {
  if (argument.empty() || argument.ends_with(".log")) return std::nullopt;
  const auto& pinned = job.settings.get(kRelativeTo).patterns;
  for (const fs::path& folder : {pinned.empty() ? fs::path() : fs::path(pinned[0]), fs::path()}) {
    const fs::path path = fs::absolute(folder / argument);
    std::error_code not_a_name;
    if (fs::is_regular_file(path, not_a_name) || fs::exists(path / "meta.json", not_a_name) ||
        (is_model && fs::is_directory(path, not_a_name)))
      return path;
  }
  return std::nullopt;
}

std::string input_argument(Planner& planner, const std::string& argument, bool is_model) {
  const auto path = named_input(planner.job(), argument, is_model);
  if (!path) return argument;
  if (!fs::is_directory(*path)) return planner.file(*path).path;
  const auto files = planner.once("folder", hash_bytes(path->native()), [&] {
    std::set<fs::path> found;
    for (const auto& entry :
         fs::recursive_directory_iterator(*path, fs::directory_options::follow_directory_symlink)) {
      if (entry.is_regular_file() && entry.path().extension() != ".pyc") found.insert(entry);
    }
    return found;
  });
  for (const fs::path& file : *files) {
    planner.add_to_digest(file.lexically_relative(*path).native());
    planner.file(file);
  }
  return *path;
}

}  // namespace syntagma
