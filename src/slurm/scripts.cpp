// The text of batch scripts.
#include <fmt/ranges.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "syntagma/slurm/slurm.hpp"

namespace syntagma {
namespace {

// Slurm signals only the batch shell, and bash runs a trap only between commands: hence the job in
// the background. Every finished task is already on disk, so one that outlasts the grace is ended.
// Preemption with a GraceTime may end the ranks with TERM and tell the shell nothing. A script that
// then exits leaves its job FAILED, so it asks Slurm whether that is what happened.
constexpr std::string_view kSupervise = R"(warned=
is_preempted() { scontrol show job "$SLURM_JOB_ID" 2>/dev/null | grep -q ' PreemptTime=[0-9]'; }
trap 'warned=1' USR1
trap 'is_preempted && warned=1 || { kill "$job"; exit 143; }' TERM
"${command[@]}" &
job=$!
wait "$job"
status=$?
if [[ $warned ]]; then
  trap '' USR1
  kill -USR1 "$job" 2>/dev/null
  for ((waited = 0; waited < grace; waited++)); do
    kill -0 "$job" 2>/dev/null || break
    sleep 1
  done
  kill "$job" 2>/dev/null
  wait "$job"
  status=$?
fi
((status != 0)) || exit 0
[[ $warned ]] || is_preempted || exit "$status"

restarts=$((${SLURM_RESTART_COUNT:-0} + ${1:-0} + 1))
if ((restarts > max_restarts)); then
  echo "syntagma: error: not finished after $max_restarts restarts; raise slurm.time or slurm.max_restarts" >&2
  exit 1
fi
)";

// Defines a function that submits a script from within a job, without this job's SLURM_ variables.
// The count of restarts goes as an argument, which unlike a variable survives --export=NONE.
constexpr std::string_view kChainFunction = R"(chain() {
  local script=$1 id
  shift
  id=$(
    for name in "${!SLURM_@}"; do [[ $name == SLURM_CONF* ]] || unset "$name"; done
    sbatch --parsable "$@" "$folder/$script" "$restarts"
  ) || exit 1
  id=${id##*$'\n'}
  echo "$script $id" >>"$folder/ids"
  echo "${id%%;*}"
}
)";

bool is_plain(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("%+,-./:=@_").find(c) != std::string_view::npos;
  });
}

std::string shell_words(const Texts& words) {
  Texts quoted;
  for (const std::string& word : words) quoted.push_back(shell_word(word));
  return fmt::to_string(fmt::join(quoted, " "));
}

// sbatch reads its directives with double quotes and backslashes, and expands nothing.
std::string directives(const Texts& options) {
  std::ostringstream text;
  for (const std::string& word : options) {
    text << (word.starts_with('-') ? "\n#SBATCH " : " ");
    if (is_plain(word)) {
      text << word;
      continue;
    }
    const std::size_t value = word.starts_with("--") ? word.find('=') + 1 : 0;
    text << word.substr(0, value) << std::quoted(word.substr(value));
  }
  return text.str() + "\n";
}

struct ScriptStep {
  std::string name;       // of the script and its log
  std::string arguments;  // for `syntagma run`, in shell syntax
  Texts own_options;      // sbatch options that override the request's
  bool launched = true;   // through the launcher
  std::string chain;      // shell lines that submit its successor
};

struct ScriptWriter {
  const JobPlan& plan;
  const SlurmRequest& request;
  const std::filesystem::path& folder;
  const std::filesystem::path& program;

  // Slurm's file patterns cannot spell these characters, so the script then opens its own log.
  bool opens_own_log() const {
    return folder.native().find_first_of("\\\r\n") != std::string::npos;
  }

  Texts options_of(const ScriptStep& step) const {
    std::string log;
    for (const char c : folder.native()) log.append(c == '%' ? 2 : 1, c);
    log += fmt::format("/{}-{}.log", step.name, step.name == "runs" ? "%A_%a" : "%j");
    std::string name = plan.job.name + (request.array ? "-" + step.name : "");
    std::ranges::replace_if(
        name, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    Texts options{"--job-name=" + name, "--output=" + (opens_own_log() ? "/dev/null" : log),
                  "--open-mode=append", fmt::format("--signal=B:USR1@{}", request.warning_seconds),
                  request.requeue ? "--requeue" : "--no-requeue"};
    options.insert(options.end(), request.options.begin(), request.options.end());
    options.insert(options.end(), step.own_options.begin(), step.own_options.end());
    return options;
  }

  std::string header(const ScriptStep& step) const {
    std::string text = "#!/bin/bash" + directives(options_of(step));
    text += fmt::format("\nfolder={}\n", shell_word(folder.native()));
    if (opens_own_log())
      text += fmt::format("exec >>\"$folder/{}-$SLURM_JOB_ID.log\" 2>&1\n", step.name);
    text += "SYNTAGMA_LOG=$(readlink \"/proc/$$/fd/2\")\n";
    // srun inherits sbatch's --export, and with NONE would start the ranks without the modules.
    text += "export SYNTAGMA_LOG SLURM_EXPORT_ENV=ALL\n";
    if (!request.modules.empty()) {
      text += "type module >/dev/null 2>&1 || source /etc/profile\n";
      text += fmt::format("module load {} || exit 1\n", shell_words(request.modules));
    }
    return text;
  }

  BatchScript write(const ScriptStep& step) const {
    Texts command = step.launched ? request.launcher : Texts{};
    command.insert(command.end(),
                   {program, "run", plan.resolved_file(), "--out", plan.graph.out()});
    std::string text = header(step);
    text += fmt::format("command=({}{})\n", shell_words(command), step.arguments);
    text += fmt::format("grace={}\nmax_restarts={}\n\n", request.warning_seconds / 2,
                        request.max_restarts);
    text += kSupervise;
    text += "echo \"syntagma: preempted, or time is nearly up; queueing again\" >&2\n";
    if (request.requeue) {
      text += step.name == "runs"
                  ? "scontrol requeue \"${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID\" && exit 0\n"
                  : "scontrol requeue \"$SLURM_JOB_ID\" && exit 0\n";
    }
    text += fmt::format("\n# Where requeueing is off, a new job takes over.\n{}", kChainFunction);
    text += fmt::format(
        "next=$(chain {}.sh {} \"--dependency=afterany:$SLURM_JOB_ID\"{}) || exit 1\n{}", step.name,
        shell_words(options_of(step)),
        step.name == "runs" ? " \"--array=$SLURM_ARRAY_TASK_ID\"" : "", step.chain);
    return {folder / (step.name + ".sh"), text, options_of(step)};
  }
};

Texts one_node(std::size_t ranks) {
  return {"--nodes=1", fmt::format("--ntasks={}", ranks),
          fmt::format("--ntasks-per-node={}", ranks)};
}

}  // namespace

std::string shell_word(std::string_view text) {
  if (is_plain(text)) return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? "'\\''" : std::string(1, c);
  return word + "'";
}

std::vector<BatchScript> batch_scripts(const JobPlan& plan, const SlurmRequest& request,
                                       const std::filesystem::path& folder,
                                       const std::filesystem::path& program) {
  const ScriptWriter writer{plan, request, folder, program};
  if (!request.array) return {writer.write({.name = "job"})};

  const std::size_t tasks = std::min(request.array_tasks, plan.runs.size());
  const ScriptStep shared{
      .name = "shared",
      .arguments = fmt::format(" --shard shared/{}", tasks),
      // A line of `ids` may end in ";cluster", which scontrol does not take.
      .chain = R"sh(runs=$(awk -F'[ ;]' '$1 == "runs.sh" { print $2; exit }' "$folder/ids")
scontrol update "JobId=$runs" "Dependency=afterany:$next"
)sh"};
  const ScriptStep gather{
      .name = "gather", .arguments = " --gather", .own_options = one_node(1), .launched = false};
  ScriptStep runs{.name = "runs",
                  .arguments = fmt::format(" --shard \"$SLURM_ARRAY_TASK_ID/{}\"", tasks),
                  .own_options = one_node(request.array_ranks),
                  .launched = request.array_ranks > 1,
                  // The first gather does not know of this job, so another follows it.
                  .chain = fmt::format(
                      "chain gather.sh {} \"--dependency=afterany:$next,singleton\" >/dev/null\n",
                      shell_words(writer.options_of(gather)))};
  runs.own_options.push_back(
      fmt::format("--array=0-{}{}", tasks - 1,
                  request.throttle > 0 ? fmt::format("%{}", request.throttle) : ""));
  return {writer.write(shared), writer.write(runs), writer.write(gather)};
}

}  // namespace syntagma
