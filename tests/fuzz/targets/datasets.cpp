#include "fuzz/fuzz.hpp"
#include "syntagma/datasets/dataset.hpp"

namespace syntagma::fuzz {
namespace {

void check_dataset(const std::filesystem::path& path, const DatasetOptions& options) {
  const auto data = accepted([&] { return read_dataset(path, options); });
  if (!data) return;
  for (const std::string_view line : data->texts()) {
    require(!line.empty() && single_spaced(line) == line, "a text is one tidy line");
  }
  if (!options.labelled) return;
  accepted([&] {
    const Targets training = training_targets(*data, looks_like_regression(*data));
    require(training.values.size() == data->scored().size() &&
                test_targets(*data, training).values == training.values,
            "an example has one target, in training and in testing");
    return true;
  });
}

}  // namespace

void datasets(std::string_view bytes) {
  const auto [examples, gold] = halves(bytes);
  const auto path = saved("examples.txt", examples);
  if (!gold.empty()) return check_dataset(path, {.gold = saved("gold", gold)});
  const DatasetOptions choices[] = {
      {},
      {},
      {.labelled = false},
      {.regression = false, .fine_labels = true},
      {.columns = {{"a", "2"}, {"label", "1"}}},
      {.columns = {{"a", "x"}, {"label", "y"}, {"group", "z"}}},
      {.format = dataset_formats()[bytes.size() / 7 % dataset_formats().size()]}};
  check_dataset(path, choices[bytes.size() % std::size(choices)]);
}

}  // namespace syntagma::fuzz
