// The stage "model-scores": an exported learner on a test set.
#include "stages/learning/gold_items.hpp"
#include "stages/learning/new_examples.hpp"
#include "stages/learning/scores.hpp"
#include "stages/parsing/parses.hpp"
#include "syntagma/process/process.hpp"
#include "syntagma/stages/encoding/encoder.hpp"

namespace syntagma {
namespace {

class ModelScoreStage : public Stage {
 public:
  static constexpr std::string_view kName = "model-scores";
  static constexpr int kVersion = 1;

  ModelScoreStage(Planner& planner, std::string benchmark, Source model, const DataSplit& test)
      : benchmark_(std::move(benchmark)),
        model_(std::move(model)),
        test_(test),
        seed_(planner.get(kSeed)) {
    planner.add_to_digest(test.parses);
    if (test.needs_parser() && planner.job().has_section("parser"))
      parsed_ = &plan_parses(planner, test.texts);
    if (!test.vectors && has_encoder(planner)) encoder_ = plan_encoder(planner);
  }

  std::vector<Task> plan(std::size_t) const override { return std::vector<Task>(1); }
  Lifetime lifetime(std::size_t) const override { return Lifetime::stage; }

  void run(const Task&, H5Writer& part) const override {
    const Model model = load_model(model_.path);
    const TaskKind& task = find_task(!model.task.empty()     ? model.task
                                     : model.classes.empty() ? "regression"
                                                             : "classification");
    Dataset data = *test_.data;
    if (task.ranks()) {
      read_relevances(data);
      check_ranked_groups(data, true);
    }
    const Targets targets = test_targets(data, {model.classes});
    const TemporaryFolder folder;
    std::vector<std::filesystem::path> files;
    for (const Source& file : test_.parses) files.push_back(file.path);
    if (test_.needs_parser() && parsed_ == nullptr)
      parser_of_model(model, {model_.path})
          .parse(test_.texts->all, files.emplace_back(folder / "parses"));
    const auto parse = [&](const TreeSettings& settings) {
      return parsed_ != nullptr ? load_parses(parsed_->artifact(), *test_.texts, settings)
                                : given_parses(*test_.texts, files, settings);
    };
    const auto encode = [&](std::span<Tree> trees, const EncoderName& name) {
      this->encode(trees, name);
    };
    const DatasetPredictions predicted = predict_dataset(model, data, {parse, encode});
    const GoldItems gold{benchmark_, data, task, targets, predicted.covered};
    ResultTables tables;
    gold.tabulate(predicted.predictions, "", seed_, tables);
    gold.tabulate_classes(predicted.predictions, nullptr, tables);
    write_reported_tables(part, tables);
  }

  void finish(H5Writer& result) const override {
    write_reported_tables(result, read_reported_tables(artifact().part(0)));
  }

  Estimate estimate() const override {
    constexpr double kBytesPerWord = 1000, kModelGrowth = 4;
    const double words = count_words(test_.texts->all);
    return {.memory = kModelGrowth * static_cast<double>(model_.bytes) + kBytesPerWord * words,
            .seconds = words / 1e4};
  }

 private:
  void encode(std::span<Tree> trees, const EncoderName& name) const {
    if (test_.vectors) {
      TokenVectorFile(test_.vectors->path).add_all_vectors(trees);
    } else if (name.model.empty() && encoder_) {
      encoder_->add_vectors(trees);
    } else if (name.model.empty()) {
      throw InputError({model_.path}, "it was trained on vectors of your own",
                       "give the benchmark test_vectors, or the job encoder.command");
    } else {
      encoder_named(name, {}, {model_.path}).add_vectors(trees);
    }
  }

  std::string benchmark_;
  Source model_;
  DataSplit test_;
  std::uint64_t seed_;
  const Stage* parsed_ = nullptr;
  std::optional<Encoder> encoder_;
};

}  // namespace

const Stage& plan_model_scores(Planner& planner, const std::string& benchmark, const Source& model,
                               const DataSplit& test) {
  return planner.stage<ModelScoreStage>(benchmark, model, test);
}

}  // namespace syntagma
