// Slurm's own commands.
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "syntagma/core/files.hpp"
#include "syntagma/process/process.hpp"
#include "syntagma/slurm/slurm.hpp"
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

/// As `sbatch --parsable` names it: "17", or "17;cluster" after --clusters. An id means nothing
/// without its cluster.
struct SlurmJob {
  std::string id, cluster;

  explicit SlurmJob(const std::string& text) : id(text.substr(0, text.find(';'))) {
    if (id.size() < text.size()) cluster = text.substr(id.size() + 1);
  }
};

Texts on_cluster(Texts command, const std::string& cluster) {
  if (!cluster.empty()) command.insert(command.begin() + 1, "--clusters=" + cluster);
  return command;
}

// sbatch hands the variables of the job that it is called in to the new one, whose program would
// take itself for one of the old job's tasks.
void forget_enclosing_job() {
  if (std::getenv("SLURM_JOB_ID") == nullptr) return;
  Texts names;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (text.starts_with("SLURM_CONF") || text.starts_with("PMIX_MCA_")) continue;
    if (text.starts_with("SLURM_") || text.starts_with("PMIX_") || text.starts_with("PMI_"))
      names.emplace_back(text.substr(0, text.find('=')));
  }
  for (const std::string& name : names) ::unsetenv(name.c_str());
}

std::string submit_one(const BatchScript& script, const Texts& earlier) {
  // On the command line too, since an SBATCH_ variable outranks a script's own line.
  Texts command{"sbatch", "--parsable"};
  command.insert(command.end(), script.options.begin(), script.options.end());
  if (!earlier.empty()) command.push_back("--dependency=afterany:" + SlurmJob(earlier.back()).id);
  command.push_back(script.path);
  // A site's wrapper may print a notice first.
  const Texts reply = lines_in(output_of(command));
  const std::string id = reply.empty() ? "" : SlurmJob(reply.back()).id;
  if (id.empty() || id.find_first_not_of("0123456789") != std::string::npos)
    throw std::runtime_error("sbatch gave no job id");
  return reply.back();
}

void cancel_job(const SlurmJob& job) {
  Failure::of([&] { output_of(on_cluster({"scancel", job.id}, job.cluster)); });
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
  forget_enclosing_job();
  Texts ids;
  std::string listed;
  for (const BatchScript& script : scripts) {
    if (const Failure failure = Failure::of([&] { ids.push_back(submit_one(script, ids)); })) {
      for (const std::string& id : ids) cancel_job(SlurmJob(id));
      throw InputError({script.path}, failure.message,
                       "nothing was submitted; check [slurm] and the options");
    }
    listed += fmt::format("{} {}\n", script.path.filename().native(), ids.back());
    write_file(folder / kJobIdsFile, listed);
  }
  return ids;
}

Texts queued_jobs(const std::filesystem::path& folder) {
  std::map<std::string, Texts> ids;  // by cluster
  std::error_code absent;
  for (const auto& submission : std::filesystem::directory_iterator(folder, absent)) {
    if (!std::filesystem::exists(submission.path() / kJobIdsFile, absent)) continue;
    for (const std::string& line : lines_in(read_file(submission.path() / kJobIdsFile))) {
      const SlurmJob job(line.substr(line.find(' ') + 1));
      ids[job.cluster].push_back(job.id);
    }
  }
  std::string queue;
  for (const auto& [cluster, list] : ids) {
    const std::string jobs = fmt::format("--jobs={}", fmt::join(list, ","));
    const Texts command =
        on_cluster({"squeue", "--noheader", "--format=%i %j %T %R", jobs}, cluster);
    // squeue fails for a lone job that Slurm has forgotten, and where there is no Slurm.
    Failure::of([&] { queue += output_of(command); });
  }
  Texts jobs = lines_in(queue);
  std::erase_if(jobs, [](const std::string& line) { return line.starts_with("CLUSTER:"); });
  return jobs;
}

}  // namespace syntagma
