#include "syntagma/engine/merge.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "syntagma/core/files.hpp"
#include "syntagma/core/hash.hpp"
#include "syntagma/engine/results.hpp"
#include "syntagma/job/job.hpp"

namespace syntagma {
namespace {

namespace fs = std::filesystem;

struct MergeInput {
  fs::path file, out;
  std::string job_text;
  Settings settings;
  ResultTables tables;
  std::int64_t ranks = 1;
  std::string hosts;
};

MergeInput read_merge_input(const fs::path& path) {
  const H5Reader results = open_results(path);
  MergeInput input{results.path(), output_folder_of(results), results.read_strings("job").at(0)};
  input.settings = parse_job(input.job_text, results.path()).settings;
  for (const std::string& name : table_names(results))
    input.tables[name] = results.read_table(name);
  input.ranks = results.integer("ranks");
  input.hosts = results.text("hosts");
  if (!input.tables.contains("jobs")) {
    const auto runs = fmt::to_string(fmt::join(input.tables.at("runs").texts("run"), ","));
    input.tables["jobs"]
        .add("job", Texts{input.job_text})
        .add("runs", Texts{runs})
        .add("ranks", Integers{input.ranks})
        .add("hosts", Texts{input.hosts});
  }
  return input;
}

// Gives every /runs the same setting columns, before its status.
void add_differing_keys(std::vector<MergeInput>& inputs) {
  std::vector<const AnyKey*> keys;
  for (const AnyKey* key : all_keys()) {
    if (key->name.starts_with("slurm.") || key->name.starts_with("limits.") ||
        key->name.starts_with("output.") || key == &kRelativeTo)
      continue;
    std::set<std::string> values;
    bool swept = false, own = false;
    for (MergeInput& input : inputs) {
      const Setting* setting = input.settings.find(*key);
      values.insert(setting ? setting->text : key->fallback_text);
      own = own || (setting != nullptr && setting->key == key);
      swept = swept || input.tables["runs"].find(key->name) != nullptr;
    }
    if (swept || (own && values.size() > 1)) keys.push_back(key);
  }
  std::ranges::sort(keys, {}, &AnyKey::name);
  for (MergeInput& input : inputs) {
    const ResultTable& runs = input.tables["runs"];
    ResultTable wider;
    wider.add("run", runs.texts("run"));
    for (const AnyKey* key : keys) {
      const Setting* setting = input.settings.find(*key);
      const Column* swept = runs.find(key->name);
      const std::vector<const Value*> fixed(runs.rows(),
                                            setting ? &setting->value : &key->fallback);
      wider.add(std::string(key->name), swept ? swept->values : setting_column(*key, fixed));
    }
    for (const Column& column : runs.columns()) {
      if (wider.find(column.name) == nullptr) wider.add(column.name, column.values);
    }
    input.tables["runs"] = std::move(wider);
  }
}

// For each value of `by`, a hash of the named columns of its rows.
std::unordered_map<std::string, std::uint64_t> digests_by(const ResultTable& table,
                                                          const std::string& by,
                                                          const Texts& columns) {
  std::unordered_map<std::string, std::uint64_t> digests;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    std::uint64_t digest = 0;
    for (const std::string& name : columns)
      digest = hash_bytes(table.column(name).text(row), digest);
    digests[table.texts(by)[row]] += digest;
  }
  return digests;
}

using Owners = std::unordered_map<std::string, const MergeInput*>;  // the input that supplies each

Owners owners_of_runs(const std::vector<MergeInput>& inputs) {
  Owners owners;
  std::unordered_map<std::string, std::uint64_t> finished;
  for (const MergeInput& input : inputs) {
    const ResultTable& runs = input.tables.at("runs");
    auto scores = digests_by(input.tables.at("scores"), "run", {"benchmark", "metric", "value"});
    for (std::size_t row = 0; row < runs.rows(); ++row) {
      const std::string& run = runs.texts("run")[row];
      owners.emplace(run, &input);
      if (runs.texts("status")[row] != "done") continue;
      const auto [first, is_first] = finished.emplace(run, scores[run]);
      if (is_first) owners[run] = &input;
      if (first->second == scores[run]) continue;
      throw InputError(
          {input.file},
          fmt::format("run {} has other scores in {}", run, owners[run]->file.native()),
          "its data, program or CPU type differed; merge only one of the two");
    }
  }
  return owners;
}

Owners owners_of_ratings(const std::vector<MergeInput>& inputs) {
  Owners owners;
  std::unordered_map<std::string, std::uint64_t> seen;
  for (const MergeInput& input : inputs) {
    if (!input.tables.contains("ratings")) continue;
    for (const auto& [benchmark, digest] :
         digests_by(input.tables.at("ratings"), "benchmark", {"item", "rating"})) {
      owners.emplace(benchmark, &input);
      if (seen.emplace(benchmark, digest).first->second == digest) continue;
      throw InputError({input.file},
                       fmt::format("the benchmark {} has other ratings in {}", benchmark,
                                   owners[benchmark]->file.native()),
                       "give the two benchmarks different names");
    }
  }
  return owners;
}

// What tells a row of a table that all runs share from the others: a stage's key, or every cell.
std::string row_identity(const std::string& name, const ResultTable& table, std::size_t row) {
  std::string identity;
  for (const Column& column : table.columns()) {
    if (name != "stages" || column.name == "key") identity += column.text(row) + "\t";
  }
  return identity;
}

ResultTable rebased_artifacts(const ResultTable& table, const fs::path& from, const fs::path& to) {
  Texts paths = table.texts("path");
  for (std::string& path : paths) path = (from / path).lexically_normal().lexically_relative(to);
  return ResultTable()
      .add("run", table.texts("run"))
      .add("stage", table.texts("stage"))
      .add("path", paths);
}

}  // namespace

void merge_results(const std::vector<fs::path>& paths, const fs::path& output,
                   const TableDeriver& derive) {
  const fs::path folder =
      fs::weakly_canonical(fs::absolute(is_stream(output) ? "-" : output)).parent_path();
  if (!fs::is_directory(folder))
    throw InputError({output}, "its folder does not exist", "make the folder first");
  std::vector<MergeInput> inputs;
  for (const fs::path& path : paths) inputs.push_back(read_merge_input(path));
  add_differing_keys(inputs);
  const Owners runs = owners_of_runs(inputs), ratings = owners_of_ratings(inputs);

  ResultTables merged;
  std::map<std::string, Owners> others;  // by table, and then by row_identity()
  for (MergeInput& input : inputs) {
    input.tables["artifacts"] = rebased_artifacts(input.tables["artifacts"], input.out,
                                                  output_folder_above(fs::canonical(folder)));
    for (const auto& [name, table] : input.tables) {
      const Column* run = table.find("run");
      std::vector<std::size_t> rows;
      for (std::size_t row = 0; row < table.rows(); ++row) {
        const MergeInput* owner = nullptr;
        if (run != nullptr) {
          owner = runs.at(run->text(row));
        } else if (name == "ratings") {
          owner = ratings.at(table.texts("benchmark")[row]);
        } else {
          owner = others[name].emplace(row_identity(name, table, row), &input).first->second;
        }
        if (owner == &input) rows.push_back(row);
      }
      merged[name].append(table.select(rows));
    }
  }
  derive_tables(merged, derive);

  PendingFile pending(output);
  H5Writer results = create_results(pending.create(), merged, inputs.front().job_text);
  results.set_integer("ranks", inputs.front().ranks);
  results.set_text("hosts", inputs.front().hosts);
  seal(results);
  pending.replace();
}

}  // namespace syntagma
