#include "syntagma/eval/dataset.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Example& self) {
  static_assert(copies<Example>);
  makes<Example>({});
  makes<Example>({.id = field<std::string>(self.id),
                  .a = field<std::string>(self.a),
                  .b = field<std::string>(self.b),
                  .label = field<std::string>(self.label),
                  .group = field<std::string>(self.group),
                  .where = field<Location>(self.where)});
  makes<Example>({like(self.id), like(self.a), like(self.b), like(self.label), like(self.group),
                  like(self.where)});
}

void use(Dataset& self, const Dataset& view) {
  static_assert(copies<Dataset>);
  makes<Dataset>({});
  makes<Dataset>({.examples = field<std::vector<Example>>(self.examples),
                  .pairs = field<bool>(self.pairs),
                  .regression = field<std::optional<bool>>(self.regression),
                  .labelled = field<bool>(self.labelled)});
  makes<Dataset>(
      {like(self.examples), like(self.pairs), like(self.regression), like(self.labelled)});
  self.append(arg<Dataset>());
  is<std::vector<const Example*>>(view.scored());
  is<std::vector<std::string_view>>(view.texts());
}

void use(DatasetOptions& self) {
  static_assert(copies<DatasetOptions>);
  makes<DatasetOptions>({});
  makes<DatasetOptions>(
      {.format = field<std::string>(self.format),
       .text = field<TextOptions>(self.text),
       .regression = field<std::optional<bool>>(self.regression),
       .fine_labels = field<bool>(self.fine_labels),
       .labelled = field<bool>(self.labelled),
       .columns = field<std::vector<std::pair<std::string, std::string>>>(self.columns),
       .gold = field<std::filesystem::path>(self.gold)});
  makes<DatasetOptions>({like(self.format), like(self.text), like(self.regression),
                         like(self.fine_labels), like(self.labelled), like(self.columns),
                         like(self.gold)});
}

void use_eval_dataset() {
  is<std::vector<std::string>>(dataset_formats());
  is<std::filesystem::path>(sts_gold_beside(arg<const std::filesystem::path&>()));
  is<Dataset>(read_dataset(arg<const std::filesystem::path&>()));
  is<Dataset>(read_dataset(arg<const std::filesystem::path&>(), arg<const DatasetOptions&>()));
  is<bool>(looks_like_regression(arg<const Dataset&>()));
  is<Targets>(training_targets(arg<const Dataset&>(), arg<bool>()));
  is<Targets>(test_targets(arg<const Dataset&>(), arg<const Targets&>()));
  is<std::string>(single_spaced(arg<std::string_view>()));
}

}  // namespace api
