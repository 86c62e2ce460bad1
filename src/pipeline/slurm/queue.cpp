// Slurm's own commands.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "syntagma/core/files.hpp"
#include "syntagma/formats/process.hpp"
#include "syntagma/pipeline/slurm.hpp"
#include "syntagma/store/records.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kDefaultArrayLimit = 1001;

std::string output_of(const Texts& command) {
  const TemporaryFolder folder;
  run_process(command, "/dev/null", folder / "output");
  return read_file(folder / "output");
}

Texts lines_in(const std::string& text) {
  Texts lines;
  for (Texts& record : parse_records(text)) lines.push_back(std::move(record[0]));
  return lines;
}

std::string submit_one(const BatchScript& script, const Texts& earlier) {
  // On the command line too, where they outrank any SBATCH_ variable.
  Texts command{"sbatch", "--parsable"};
  command.insert(command.end(), script.options.begin(), script.options.end());
  if (!earlier.empty()) command.push_back("--dependency=afterany:" + earlier.back());
  command.push_back(script.path);
  const std::string reply = output_of(command);
  const std::string id = reply.substr(0, reply.find_first_not_of("0123456789"));
  if (id.empty()) throw std::runtime_error("sbatch gave no job id");
  return id;
}

}  // namespace

std::size_t slurm_array_limit() {
  std::string config;
  Failure::of([&] { config = output_of({"scontrol", "show", "config"}); });
  const auto number_after = [&](std::string_view name, std::size_t fallback) -> std::size_t {
    const std::size_t at = config.find(name);
    return at == std::string::npos
               ? fallback
               : std::strtoul(config.c_str() + config.find('=', at) + 1, nullptr, 10);
  };
  const std::size_t size = number_after("\nMaxArraySize", kDefaultArrayLimit);
  return std::min(size, number_after("max_array_tasks", size));
}

Texts submit_scripts(const std::vector<BatchScript>& scripts) {
  const std::filesystem::path folder = scripts.front().path.parent_path();
  std::filesystem::create_directories(folder);
  for (const BatchScript& script : scripts) write_file(script.path, script.text);
  Texts ids;
  std::string listed;
  for (const BatchScript& script : scripts) {
    if (const Failure failure = Failure::of([&] { ids.push_back(submit_one(script, ids)); })) {
      for (const std::string& id : ids) Failure::of([&] { output_of({"scancel", id}); });
      throw InputError({script.path}, failure.message,
                       "nothing was submitted; check [slurm] and the options");
    }
    listed += fmt::format("{} {}\n", script.path.filename().native(), ids.back());
    write_file(folder / kJobIdsFile, listed);
  }
  return ids;
}

Texts queued_jobs(const std::filesystem::path& folder) {
  std::string ids;
  std::error_code absent;
  for (const auto& submission : std::filesystem::directory_iterator(folder, absent)) {
    if (!std::filesystem::exists(submission.path() / kJobIdsFile, absent)) continue;
    for (const std::string& line : lines_in(read_file(submission.path() / kJobIdsFile))) {
      ids += (ids.empty() ? "" : ",") + line.substr(line.find(' ') + 1);
    }
  }
  std::string queue;
  // squeue fails for a lone job that Slurm has forgotten, and where there is no Slurm.
  if (!ids.empty())
    Failure::of([&] {
      queue = output_of({"squeue", "--noheader", "--format=%i %j %T %R", "--jobs=" + ids});
    });
  return lines_in(queue);
}

}  // namespace syntagma
