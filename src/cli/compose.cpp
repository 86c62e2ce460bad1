// `compose`: a vector for each phrase of a file, over all ranks and without a job.
#include <fmt/core.h>

#include <algorithm>

#include "cli/file_arguments.hpp"
#include "cli/parser_options.hpp"
#include "cli/phrase_model_options.hpp"
#include "cli/scheme_options.hpp"
#include "stages/verbs/composed.hpp"
#include "syntagma/engine/execute.hpp"
#include "syntagma/engine/memory_limit.hpp"
#include "syntagma/store/export_request.hpp"

namespace syntagma {
namespace {

class ComposeCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    model_.declare(arguments);
    arguments.required("INPUT", &input_,
                       "Phrases a line, a table of triples, CoNLL-U, or texts a line with a "
                       "parser; - for standard input");
    arguments.required("-o,--output", &output_, "The HDF5 file to write");
    arguments.optional("--format", &format_,
                       "Of INPUT: phrases, triples or conllu; by default detected");
    parser_.declare(arguments, "--parser-model");
    labels_.declare(arguments);
    arguments.optional("--encoding", &encoding_, "Of INPUT, if it is not UTF-8");
    keys_.declare(arguments, "--language", kLanguage,
                  "In any but en, a byte that is not UTF-8 is refused");
    keys_.declare(arguments, "--memory", kMemoryLimit);
  }

  int run(const World& world) override {
    // One rank looks at the model, and downloads any encoder, before the others need it.
    Texts facts;
    world.on_root([&] {
      check_output_file(output_, std::vector<std::filesystem::path>{model_.path, input_});
      check_extension({output_, "hdf5"});
      facts = look_at_model();
    });
    world.broadcast(facts);
    Settings settings;
    ComposeRequest request;
    world.together([&] {
      settings = keys_.settings();
      request = make_request(facts, settings);
    });
    Artifact composed;
    run_stages(
        world, output_, settings,
        [&](Planner& planner) { composed = plan_composed(planner, request).artifact(); },
        [&] { report(export_composed(composed, output_)); });
    return 0;
  }

 private:
  /// A phrase's width, the model's bytes, what identifies it, and then the folders of its
  /// artifacts.
  Texts look_at_model() const {
    const std::vector<Artifact> run = model_.artifacts();
    const PhraseModel model = model_.open(run);
    const Composer& composer = model.composer;
    if (model.needs_encoder() && composer.encode) composer.encode({});
    const std::size_t n = composer.words->dimensions();
    std::size_t bytes = run.empty() ? std::filesystem::file_size(model_.path) : 0;
    Texts folders;
    std::string names;
    for (const Artifact& artifact : run) {
      folders.push_back(artifact.folder());
      names += artifact.name();
      if (std::ranges::count(kLoadedStages, artifact.stage()) == 0) continue;
      for (const auto& file : artifact.own_files()) bytes += std::filesystem::file_size(file);
    }
    const ComposeSettings& settings = composer.settings;
    Texts facts{
        std::to_string(composer.join.any(kOuter) ? n * n : n * composer.join.shares().size()),
        std::to_string(bytes),
        fmt::format("{} {} {} {} {} {} {} {}", names, composer.join.text(), settings.beta,
                    settings.modifier, settings.plausibility, backoff(), model_.encoder,
                    model_.encoder_command)};
    facts.insert(facts.end(), folders.begin(), folders.end());
    return facts;
  }

  std::size_t backoff() const { return model_.overrides.backoff.value_or(kBulkBackoff); }

  ComposeRequest make_request(const Texts& facts, const Settings& settings) const {
    const std::vector<Artifact> run(facts.begin() + 3, facts.end());
    ComposeRequest request{
        .open = [this, run] { return model_.open(run).in_bulk(backoff()); },
        .identity = facts[2],
        .model_bytes = std::stod(facts[1]),
        .width = std::stod(facts[0]),
        .input = {input_, {encoding_, settings.get(kLanguage) == "en"}, labels_.scheme()}};
    if (run.empty()) request.model_files = {model_.path};
    const Texts formats{"phrases", "triples", "conllu"};
    if (!format_.empty()) {
      check_choice("format", format_, formats);
      request.format =
          static_cast<PhraseInputFormat>(std::ranges::find(formats, format_) - formats.begin());
    }
    if (!parser_.given()) return request;
    if (request.format || (!parser_.name.empty() && !parser_.command.empty()))
      throw InputError("INPUT is to be read in two ways",
                       "give one of --format, --parser and --command");
    request.format = PhraseInputFormat::text;
    request.input.parser = parser_.parser(true);
    return request;
  }

  static void report(const std::array<std::size_t, 5>& counts) {
    fmt::print(stderr,
               "syntagma: phrases composed whole: {}; by the nearest verbs: {}; by addition: {}; "
               "without some words: {}; not at all: {}\n",
               counts[1], counts[2], counts[3], counts[4], counts[0]);
  }

  static constexpr std::string_view kLoadedStages[] = {
      "word-vectors", "model-vectors", "triples", "verbs", "adjectives", "intransitives"};

  PhraseModelOptions model_;
  std::string input_, output_, format_, encoding_;
  ParserOptions parser_;
  SchemeOptions labels_;
  KeyFlags keys_;
};

}  // namespace

std::unique_ptr<Command> compose_command() { return std::make_unique<ComposeCommand>(); }

}  // namespace syntagma
