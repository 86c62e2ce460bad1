#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "cli/file_arguments.hpp"
#include "cli/printing.hpp"
#include "syntagma/cli/command.hpp"
#include "syntagma/core/error.hpp"
#include "syntagma/engine/results.hpp"
#include "syntagma/experiments/exporters.hpp"

namespace syntagma {
namespace {

class ExportCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("SOURCE", &source_,
                       "A results.h5, an output folder, or a folder under OUT/artifacts");
    arguments.optional("--table", &table_, "The result table to print as CSV");
    arguments.optional("--stage", &stage_, "Export this stage's artifact from the results");
    arguments.optional("--run", &run_,
                       "If the runs differ in that stage: best, best:BENCHMARK, a run's id, or "
                       "KEY=VALUE,... of its swept settings");
    arguments.optional("--format", &request_.format,
                       "For an artifact: word2vec, word2vec-binary, libsvm, tsv or hdf5");
    arguments.optional("--expand", &request_.expand,
                       "Whole verb tensors in place of their factors");
    arguments.optional("--only", &request_.only, "Export this word or verb alone; may be repeated");
    arguments.optional("-o,--output", &output_,
                       "The file that an artifact is written to; - for standard output");
  }

  int run(const World& /*world*/) override {
    const bool is_results = !std::filesystem::is_directory(source_) ||
                            std::filesystem::exists(std::filesystem::path(source_) / "results.h5");
    if (is_results && stage_.empty()) {
      print_table();
      return 0;
    }
    // A verb model is all that its run has, with the settings of the stage that scored it.
    if (is_results && (stage_ == "verbs" || stage_ == "phrase-scores") &&
        (!run_.empty() || open_results(source_).read_table("runs").rows() == 1)) {
      request_.run = artifacts_of_run(source_, run_);
      if (std::ranges::count(request_.run, "phrase-scores", &Artifact::stage) > 0)
        stage_ = "phrase-scores";
    }
    const Artifact artifact = is_results ? stage_of_run() : Artifact::open(source_);
    if (output_.empty())
      throw InputError("an artifact is exported to a file", "name it with -o FILE");
    check_output_file(output_, std::array{std::filesystem::path(source_)});
    request_.output = output_;
    export_artifact(artifact, request_);
    return 0;
  }

 private:
  void print_table() const {
    if (!output_.empty() || !request_.format.empty() || !run_.empty()) {
      throw InputError("-o, --format and --run are for artifacts",
                       "name one with --stage, or send the table to a file with >");
    }
    warn_of_ignored_flags(request_, false, false);
    const H5Reader results = open_results(source_);
    const Texts names = table_names(results);
    if (std::ranges::find(names, table_) == names.end()) {
      throw InputError({results.path()}, fmt::format("has no table '{}'", table_),
                       suggest(table_, names));
    }
    print_csv(with_settings(results.read_table(table_), results.read_table("runs")));
  }

  /// The stage's artifact if the runs have only one between them, as they often do word vectors.
  std::optional<Artifact> shared_artifact() const {
    const H5Reader results = open_results(source_);
    const std::filesystem::path out = output_folder_of(results);
    say_which_job(source_);
    std::optional<Artifact> found;
    for (const std::string& path : results.read_strings("artifacts/path")) {
      const Artifact artifact(out / path);
      if (artifact.stage() != stage_) continue;
      if (found && found->folder() != artifact.folder()) return std::nullopt;
      found = artifact;
    }
    return found && found->manifest() ? found : std::nullopt;
  }

  Artifact stage_of_run() const {
    if (auto shared = run_.empty() ? shared_artifact() : std::nullopt) return *shared;
    Texts stages;
    std::vector<Artifact> matches;
    for (const Artifact& artifact : artifacts_of_run(source_, run_)) {
      if (std::ranges::count(stages, artifact.stage()) == 0) stages.push_back(artifact.stage());
      if (artifact.stage() == stage_) matches.push_back(artifact);
    }
    if (matches.size() == 1) return matches.front();
    if (matches.empty()) {
      throw InputError({source_}, fmt::format("the run has no finished {} stage", stage_),
                       suggest(stage_, stages));
    }
    std::string remedy = "export one by its folder:";
    for (const Artifact& artifact : matches) remedy += "\n  " + artifact.folder().native();
    throw InputError({source_}, fmt::format("the run has {} {} stages", matches.size(), stage_),
                     remedy);
  }

  std::string source_, table_ = "scores", stage_, run_, output_;
  ExportRequest request_;
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<ExportCommand>(); }

}  // namespace syntagma
