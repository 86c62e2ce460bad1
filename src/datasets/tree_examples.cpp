// The examples of SVM-light-TK and KeLP, with all their trees and vectors.
#include <fmt/core.h>

#include <algorithm>

#include "datasets/readers.hpp"
#include "formats/text_pieces.hpp"
#include "syntagma/formats/penn.hpp"

namespace syntagma {
namespace {

/// Reads the vectors of one line into the features of the dataset's last example. One without a
/// name is called v1, v2 and so on.
class ExampleVectors {
 public:
  ExampleVectors(Dataset& data, std::string prefix)
      : data_(data), example_(data.examples.back()), prefix_(std::move(prefix)) {}

  /// `text` alternates between content and marks such as |BV:bow|.
  void read(std::string_view text) {
    std::string_view mark;  // the last one, without its bars
    for (;;) {
      const std::size_t bar = next_mark(text);
      std::string_view content = text.substr(0, bar);
      const auto kind = mark.substr(0, mark.find(':'));
      const auto name = mark.substr(std::min(mark.size(), kind.size() + 1));
      if (kind == "BV" || kind == "BDV") {
        if (bar == text.npos && !name.empty())
          throw InputError(example_.where, "a vector is not closed", "end it with |EV| or |EDV|");
        add(name, pieces_of(without_comment(content, bar), kind == "BV" ? " \t" : " \t,"),
            kind == "BV");
      } else if (kind.empty() || kind == "ET") {
        read_unmarked(without_comment(content, bar), kind.empty());
      }
      if (bar == text.npos) return;
      const std::size_t end = text.find('|', bar + 1);
      mark = text.substr(bar + 1, end - bar - 1);
      text.remove_prefix(end + 1);
    }
  }

 private:
  static std::size_t next_mark(std::string_view text) {
    for (auto bar = text.find('|'); bar != text.npos; bar = text.find('|', bar + 1)) {
      const auto end = text.find_first_of("| ", bar + 1);
      if (end != text.npos && text[end] == '|' && (text[bar + 1] == 'B' || text[bar + 1] == 'E'))
        return bar;
    }
    return text.npos;
  }

  static std::string_view without_comment(std::string_view content, std::size_t next_mark) {
    return next_mark == content.npos ? content.substr(0, content.find(" #")) : content;
  }

  /// SVM-light's first vector has no mark. It follows the trees, or the label and its qid.
  void read_unmarked(std::string_view content, bool has_label) {
    auto entries = pieces_of(content);
    if (has_label && !entries.empty()) entries.erase(entries.begin());
    if (has_label) std::erase_if(entries, [](auto entry) { return entry.find(':') == entry.npos; });
    if (!entries.empty() && entries[0].starts_with("qid:")) {
      example_.group = entries[0].substr(4);
      entries.erase(entries.begin());
    }
    if (!entries.empty()) {
      add("", entries, true);
    } else if (!has_label) {
      unnamed_ = std::max<std::size_t>(unnamed_, 1);  // an empty first vector keeps its number
    }
  }

  void add(std::string_view own_name, std::span<const std::string_view> entries, bool sparse) {
    const std::string name =
        prefix_ + (own_name.empty() ? fmt::format("v{}", ++unnamed_) : std::string(own_name));
    auto set = std::ranges::find(data_.features, name, &FeatureSet::name);
    if (set == data_.features.end())
      set = data_.features.insert(set, FeatureSet{.name = name, .sparse = sparse});
    const std::size_t row = data_.examples.size() - 1;
    if (set->rows.size() > row || set->sparse != sparse ||
        (!sparse && set->rows.size() > 0 && entries.size() != set->columns.size())) {
      throw InputError(
          example_.where,
          fmt::format("the vector {} stands twice, or differs in form from before", name),
          "give each example the same vectors");
    }
    set->pad(row);
    if (sparse) return add_sparse_row(*set, entries, example_.where);
    for (std::size_t j = 0; j < entries.size(); ++j) {
      set->rows.add(set->columns.intern(std::to_string(j + 1)),
                    feature_value(entries[j], name, example_.where));
    }
    set->rows.end_row();
  }

  Dataset& data_;
  Example& example_;
  std::string prefix_;
  std::size_t unnamed_ = 0;
};

std::vector<OwnTree> own_trees(std::string_view text, const Location& where) {
  std::vector<OwnTree> trees;
  for (const auto& [name, brackets] : parse_tree_example(text, where).views)
    trees.push_back({name, is_blank(brackets) ? "(())" : std::string(brackets)});
  return trees;
}

}  // namespace

Dataset read_tree_examples(const TextFile& file, const DatasetOptions& options) {
  Dataset data{.has_texts = false, .raw_trees = true};
  for (std::size_t i = 0; i < file.lines.size(); ++i) {
    const std::string_view line = file.lines[i];
    if (is_tree_comment(line)) continue;
    Example& example = data.examples.emplace_back(Example{.where = file.where(i)});
    if (options.labelled) example.label = parse_tree_example(line, example.where).label;
    // KeLP writes a pair as |<| a |,| b |>|.
    const auto open = line.find("|<|"), comma = line.find("|,|"), close = line.find("|>|");
    const bool pair = open != line.npos;
    if (pair && !(open < comma && comma < close && close != line.npos &&
                  line.find("|<|", open + 1) == line.npos)) {
      throw InputError(example.where, "this is not a pair of two examples",
                       "write it as LABEL |<| ... |,| ... |>|");
    }
    if (pair) {
      const auto a = line.substr(open + 3, comma - open - 3),
                 b = line.substr(comma + 3, close - comma - 3);
      example.trees_a = own_trees(a, example.where);
      example.trees_b = own_trees(b, example.where);
      example.b = example.trees_b.front().brackets;
      ExampleVectors(data, "").read(line.substr(0, open));
      ExampleVectors(data, "a.").read(a);
      ExampleVectors(data, "b.").read(b);
      ExampleVectors(data, "").read(line.substr(close + 3));
    } else {
      example.trees_a = own_trees(line, example.where);
      ExampleVectors(data, "").read(line);
    }
    example.a = example.trees_a.front().brackets;
    data.pairs = !data.examples.front().b.empty();
    const std::size_t count = example.trees_a.size() + example.trees_b.size(),
                      usual = data.examples[0].trees_a.size() + data.examples[0].trees_b.size();
    if (pair != data.pairs || count != usual) {
      throw InputError(example.where,
                       fmt::format("this example has {} trees, and the first has {}", count, usual),
                       "give each example the same trees, in the same form");
    }
    if (options.labelled && example.label.empty())
      throw InputError(example.where, "this example has no label", "begin the line with one");
  }
  for (FeatureSet& set : data.features) set.pad(data.examples.size());
  return data;
}

}  // namespace syntagma
