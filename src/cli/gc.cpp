#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/shared_folder.hpp"
#include "syntagma/cli/command.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/core/units.hpp"
#include "syntagma/engine/output_folder.hpp"
#include "syntagma/engine/results.hpp"
#include "syntagma/engine/survey.hpp"

namespace syntagma {
namespace {

namespace fs = std::filesystem;

bool is_artifact_name(const std::string& name) {
  const std::size_t dash = name.find_last_not_of("0123456789abcdef");
  return dash != std::string::npos && name[dash] == '-' && name.size() - dash == 17;
}

/// Unused artifacts and the files that killed writers left, each with its bytes.
std::map<fs::path, double> garbage_in(const fs::path& out) {
  // Any result file that cannot be read stops the collection, since what it uses is then unknown.
  std::set<std::string> used;
  for (const fs::path& file : result_files(out)) used.merge(std::set(listed_artifacts(file)));

  std::map<fs::path, double> garbage;
  std::vector<fs::path> folders = job_folders(out);
  folders.push_back(out);
  for (const auto& entry : fs::directory_iterator(out / "artifacts")) {
    const Artifact artifact(entry.path());
    if (!entry.is_directory() || !is_artifact_name(artifact.name())) continue;
    if (used.contains(artifact.name())) {
      if (!entry.is_symlink()) folders.push_back(entry);
      continue;
    }
    if (entry.is_symlink() || fs::is_empty(entry)) garbage[entry] = 0;
    if (entry.is_symlink()) continue;
    for (const fs::path& file : artifact.own_files())
      garbage[entry] += static_cast<double>(fs::file_size(file));
  }
  for (const fs::path& folder : folders) {
    for (const auto& entry : fs::directory_iterator(folder)) {
      if (PendingFile::is_pending(entry)) garbage[entry] = static_cast<double>(entry.file_size());
    }
  }
  return garbage;
}

class GcCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("OUT", &out_, "An output folder");
    arguments.optional("--dry-run", &dry_run_, "List what would go, and remove nothing");
  }

  int run(const World& /*world*/) override {
    job_folders(out_);  // refuses any other folder, before the lock writes there
    const CollectorLock lock(out_);
    std::map<fs::path, double> garbage;
    retry_if_stale([&] { garbage = garbage_in(out_); });
    double total = 0;
    for (const auto& [path, bytes] : garbage) {
      total += bytes;
      fmt::print("{:>9}  {}\n", format_bytes(bytes), path.native());
    }
    std::fflush(stdout);
    for (const auto& [path, bytes] : garbage) {
      if (!dry_run_) fs::is_directory(path) ? Artifact(path).remove() : void(fs::remove(path));
    }
    fmt::print("{} {} unused, {} in all\n", dry_run_ ? "would remove" : "removed", garbage.size(),
               format_bytes(total));
    return 0;
  }

 private:
  std::string out_;
  bool dry_run_ = false;
};

}  // namespace

std::unique_ptr<Command> gc_command() { return std::make_unique<GcCommand>(); }

}  // namespace syntagma
