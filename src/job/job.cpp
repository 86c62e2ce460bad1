#include "syntagma/job/job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "job/job_values.hpp"
#include "syntagma/formats/text_file.hpp"

namespace syntagma {
namespace {

// toml++ recurses on the parts of a dotted key, and does not limit them.
void check_key_depth(std::string_view text, Location where) {
  constexpr std::size_t kDeepest = 1000;
  std::size_t dots = 0;
  for (const char c : text) {
    if (c == '\n') ++where.line;
    if (c == '\n' || c == ',' || c == '=') dots = 0;
    if (c == '.' && ++dots > kDeepest) {
      throw InputError(where, fmt::format("a key or value has more than {} dots", kDeepest),
                       "check that this is a job file");
    }
  }
}

toml::table parse_toml(std::string_view text, const std::filesystem::path& file) {
  check_key_depth(text, {file, 1});
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError({file, error.source().begin.line}, error.description(),
                     "a job is TOML: strings need quotes, and a key or section appears once");
  }
}

// The items of "[tk, wl]", which is what a shell leaves of ["tk", "wl"].
toml::array unquoted_items(std::string_view list) {
  toml::array items;
  for (list.remove_prefix(1); !list.empty();) {
    const std::size_t end = std::min(list.find(','), list.size() - 1);
    items.push_back(std::string(trimmed(list.substr(0, end))));
    list.remove_prefix(end + 1);
  }
  return items;
}

// A value that is not TOML is taken as a string, and so is a number for a key that takes text.
toml::table parse_override(const std::string& name, const std::string& value) {
  const AnyKey* key = find_key(name);
  const bool textual = key != nullptr && (std::holds_alternative<std::string>(key->fallback) ||
                                          std::holds_alternative<Paths>(key->fallback));
  try {
    toml::table parsed = toml::parse("value = " + value);
    const toml::node& node = *parsed.get("value");
    if (parsed.size() == 1 && (!textual || node.is_string() || node.is_array())) return parsed;
  } catch (const toml::parse_error&) {
    // Falls through to the string.
  }
  if ((name.starts_with("sweep.") || name.starts_with("tune.")) && value.starts_with('[') &&
      value.find_first_of("[]'\"", 1) == value.size() - 1 && value.ends_with(']')) {
    return toml::table{{"value", unquoted_items(value)}};
  }
  return toml::table{{"value", value}};
}

void add_benchmark(Job& job, const toml::node& node, const JobEntry& entry) {
  const Location where{entry.where.file, node.source().begin.line};
  if (!node.is_table())
    throw InputError(entry.where, "a benchmark is not a table", "write [[benchmark]]");
  Benchmark benchmark{job.benchmarks.size(), {}, where};
  std::vector<JobEntry> entries;
  flatten(*node.as_table(), "benchmark.", entry, entries);
  for (const JobEntry& inner : entries) {
    benchmark.settings.set(setting_from(require_key(inner.name, inner.where), *inner.node, inner));
  }
  if (benchmark.settings.get(kBenchmarkName).empty()) {
    const Setting* files = benchmark.settings.find(kBenchmarkTest);
    if (files == nullptr) files = benchmark.settings.find(kBenchmarkTrain);
    if (files == nullptr || std::get<Paths>(files->value).patterns.empty()) {
      throw InputError(where, "a benchmark has no files", "give it test = \"...\"");
    }
    const std::filesystem::path first = std::get<Paths>(files->value).patterns.front();
    benchmark.settings.set(kBenchmarkName, first.stem());
  }
  const std::string& name = benchmark.settings.get(kBenchmarkName);
  for (const Benchmark& other : job.benchmarks) {
    if (other.settings.get(kBenchmarkName) == name) {
      throw InputError(where, fmt::format("two benchmarks are named '{}'", name),
                       "give each its own name");
    }
  }
  job.benchmarks.push_back(std::move(benchmark));
}

void add_section(Job& job, std::string_view name) {
  const std::string section(name.substr(0, name.find('.')));
  if (!job.has_section(section)) job.sections.push_back(section);
}

void add_setting(Job& job, const JobEntry& entry, Settings& fixed) {
  const SettingRef setting = setting_from(require_key(entry.name, entry.where), *entry.node, entry);
  if (entry.name.starts_with("benchmark.")) {
    if (job.benchmarks.size() != 1) {
      throw InputError(entry.where, fmt::format("the job has {} benchmarks", job.benchmarks.size()),
                       "set this key in the job file");
    }
    job.benchmarks.front().settings.set(setting);
    return;
  }
  job.settings.set(setting);
  if (entry.where.line == 0) fixed.set(setting);
  if (entry.name.find('.') != std::string::npos) add_section(job, entry.name);
}

void add_empty_sections(Job& job, const toml::table& table) {
  std::vector<std::string> known{"sweep", "tune"};
  for (const AnyKey* key : all_keys()) known.emplace_back(key->name.substr(0, key->name.find('.')));
  for (const auto& [name, node] : table) {
    if (!node.is_table() || !node.as_table()->empty() || name == "sweep" || name == "tune")
      continue;
    if (std::ranges::find(known, name.str()) == known.end()) {
      throw InputError({job.file, node.source().begin.line},
                       fmt::format("unknown section [{}]", name.str()), suggest(name.str(), known));
    }
    add_section(job, name.str());
  }
}

// A copy of the job in another folder, such as the one that Slurm runs, must find the same files.
void record_job_folder(Job& job) {
  std::vector<const AnyKey*> keys = job.sweep.keys();
  for (const AnyKey* key : job.tune.keys()) keys.push_back(key);
  for (const SettingRef& setting : job.settings.all()) keys.push_back(setting->key);
  if (job.settings.find(kRelativeTo) == nullptr &&
      std::ranges::any_of(keys, [](const AnyKey* key) { return key->rules.may_name_files; })) {
    job.settings.set(kRelativeTo, {{std::filesystem::absolute(job.file).parent_path()}});
  }
}

}  // namespace

bool Job::has_section(std::string_view section) const {
  return std::ranges::find(sections, section) != sections.end();
}

Job read_job(const std::filesystem::path& file, const std::vector<std::string>& overrides) {
  return parse_job(read_text_file(file).text(), file, overrides);
}

Job parse_job(std::string_view text, const std::filesystem::path& file,
              const std::vector<std::string>& overrides) {
  Job job{.name = file.stem(), .file = file};
  const toml::table table = parse_toml(text, file);
  std::vector<JobEntry> entries;
  flatten(table, "", {"", nullptr, {file, 1}, file.parent_path()}, entries);

  std::deque<toml::table> override_values;
  for (const std::string& assignment : overrides) {
    const Location where{"--set " + assignment};
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos)
      throw InputError(where, "there is no value", "write KEY=VALUE");
    const std::string name = assignment.substr(0, equals);
    override_values.push_back(parse_override(name, assignment.substr(equals + 1)));
    JobEntry entry{name, override_values.back().get("value"), where, ""};
    const auto earlier = std::ranges::find(entries, name, &JobEntry::name);
    (earlier != entries.end() ? *earlier : entries.emplace_back()) = std::move(entry);
  }

  Settings fixed;
  std::vector<JobEntry> swept, tuned;
  for (JobEntry& entry : entries) {
    if (entry.name == "benchmark" && entry.node->is_array()) {
      for (const toml::node& node : *entry.node->as_array()) add_benchmark(job, node, entry);
    } else if (entry.name == "benchmark") {
      add_benchmark(job, *entry.node, entry);
    } else if (entry.name.starts_with("sweep.")) {
      swept.emplace_back(entry).name.erase(0, 6);
    } else if (entry.name.starts_with("tune.") && find_key(entry.name) == nullptr) {
      tuned.emplace_back(entry).name.erase(0, 5);
    } else {
      add_setting(job, entry, fixed);
    }
  }
  add_empty_sections(job, table);

  const std::size_t seed = job.settings.get(kSeed);
  job.sweep = sweep_from(swept, fixed, seed);
  job.tune = sweep_from(tuned, fixed, seed);
  if (!job.tune.axes.empty()) job.candidates = expand(job.tune, seed);
  const std::vector<const AnyKey*> swept_keys = job.sweep.keys();
  for (const AnyKey* key : swept_keys) {
    if (key != &kSeed && key != &kLanguage) add_section(job, key->name);
  }
  for (const AnyKey* key : job.tune.keys()) {
    if (std::ranges::find(swept_keys, key) != swept_keys.end()) {
      throw InputError({file}, fmt::format("{} is both swept and tuned", key->name),
                       "keep it in one section");
    }
  }
  record_job_folder(job);
  return job;
}

}  // namespace syntagma
