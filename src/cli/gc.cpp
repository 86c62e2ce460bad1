#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "syntagma/cli/command.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/core/units.hpp"
#include "syntagma/engine/results.hpp"
#include "syntagma/engine/survey.hpp"

namespace syntagma {
namespace {

namespace fs = std::filesystem;

// Any result file that cannot be read stops the collection, since what it uses is then unknown.
std::set<std::string> used_artifacts(const fs::path& out) {
  std::vector<fs::path> files = job_folders(out);
  for (const auto& entry : fs::directory_iterator(out)) {
    if (entry.path().extension() == ".h5" && H5Reader::recognises(entry) &&
        H5Reader(entry).has("runs"))
      files.push_back(entry);
  }
  std::set<std::string> used;
  for (const fs::path& file : files) {
    for (const std::string& path : open_results(file).read_strings("artifacts/path"))
      used.insert(path.substr(path.rfind('/') + 1));
  }
  return used;
}

bool is_artifact_name(const std::string& name) {
  const std::size_t dash = name.find_last_not_of("0123456789abcdef");
  return dash != std::string::npos && name[dash] == '-' && name.size() - dash == 17;
}

std::vector<fs::path> garbage_in(const fs::path& out) {
  const std::set<std::string> used = used_artifacts(out);
  std::vector<fs::path> garbage;
  for (auto entry = fs::recursive_directory_iterator(out);
       entry != fs::recursive_directory_iterator(); ++entry) {
    const std::string name = entry->path().filename();
    const bool unused = entry.depth() == 1 &&
                        entry->path().parent_path().filename() == "artifacts" &&
                        is_artifact_name(name) && !used.contains(name);
    if (unused || PendingFile::is_pending(*entry)) garbage.push_back(*entry);
    const bool foreign = entry.depth() == 0 && name != "artifacts" && name != "jobs";
    if (unused || foreign) entry.disable_recursion_pending();
  }
  std::ranges::sort(garbage);
  return garbage;
}

double bytes_under(const fs::path& path) {
  if (!fs::is_directory(path)) return static_cast<double>(fs::file_size(path));
  double bytes = 0;
  for (const auto& entry : fs::directory_iterator(path)) bytes += bytes_under(entry);
  return bytes;
}

class GcCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("OUT", &out_, "An output folder");
    arguments.optional("--dry-run", &dry_run_, "List what would go, and remove nothing");
  }

  int run(const World& /*world*/) override {
    if (has_live_job(out_)) throw InputError({out_}, "a job is running here", "wait until it ends");
    const std::vector<fs::path> garbage = garbage_in(out_);
    double total = 0;
    for (const fs::path& path : garbage) {
      const double bytes = bytes_under(path);
      total += bytes;
      fmt::print("{:>9}  {}\n", format_bytes(bytes), path.native());
    }
    std::fflush(stdout);
    for (const fs::path& path : dry_run_ ? std::vector<fs::path>{} : garbage) {
      if (fs::is_directory(path)) Artifact(path).remove();
      fs::remove(path);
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
