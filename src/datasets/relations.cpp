// SemEval-2010 task 8: a numbered sentence in quotes, its relation, and a comment.
#include <fmt/core.h>

#include "datasets/readers.hpp"

namespace syntagma {

Dataset read_semeval_relations(const TextFile& file, const DatasetOptions& options) {
  Dataset data{.regression = false};
  for (std::size_t i = 0; i < file.lines.size(); ++i) {
    const std::string line = single_spaced(file.lines[i]);
    if (line.empty() || line.starts_with("Comment")) continue;
    const std::size_t digits = line.find_first_not_of("0123456789");
    if (digits > 0 && digits != line.npos && line[digits] == ' ') {
      std::string_view text = std::string_view(line).substr(digits + 1);
      if (text.size() > 1 && text.starts_with('"') && text.ends_with('"'))
        text = text.substr(1, text.size() - 2);
      data.examples.push_back(
          {.id = line.substr(0, digits), .a = std::string(text), .where = file.where(i)});
    } else if (!data.examples.empty() && data.examples.back().label.empty() &&
               line.find_first_of(" <") == line.npos) {
      data.examples.back().label = line;
    } else {
      throw InputError(file.where(i),
                       fmt::format("\"{:.40}\" is no sentence, relation or comment", line),
                       "write a number and a sentence on one line, and its relation on the next");
    }
  }
  for (Example& example : data.examples) {
    if (options.labelled && example.label.empty()) {
      throw InputError(example.where, "this sentence has no relation below it",
                       "for SemEval's test set, use TEST_FILE_FULL.TXT");
    }
    if (!has_entity_marks(example.a)) take_entity_marks(example.a, example.where);  // refuses
    if (!options.labelled) example.label.clear();
  }
  return data;
}

}  // namespace syntagma
