#include "syntagma/datasets/dataset.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "datasets/readers.hpp"
#include "formats/text_pieces.hpp"
#include "syntagma/core/named_rows.hpp"
#include "syntagma/formats/table.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

struct DatasetFormat {
  std::string_view name;
  Dataset (*read)(const TextFile&, const DatasetOptions&);
};

constexpr std::array kDatasetFormats{
    DatasetFormat{"rte", read_rte},
    DatasetFormat{"sts", read_sts},
    DatasetFormat{"sick", read_sick},
    DatasetFormat{"trec", read_trec},
    DatasetFormat{"table", read_example_table},
    DatasetFormat{"jsonl", read_example_records},
    DatasetFormat{"lines", read_example_lines},
    DatasetFormat{"semeval2010", read_semeval_relations},
    DatasetFormat{"trecqa", read_trecqa},
    DatasetFormat{"kelp", read_tree_examples},
    DatasetFormat{"svmlight-tk", read_tree_examples},
    DatasetFormat{"trees", read_example_trees},
};

/// The first lines that are not blank, enough to reach a header below a title.
std::vector<std::string> opening_lines(const TextFile& file) {
  constexpr std::size_t kOpening = 10;
  std::vector<std::string> opening;
  for (const std::string& line : file.lines) {
    if (opening.size() == kOpening) break;
    if (auto tidy = single_spaced(line); !tidy.empty()) opening.push_back(std::move(tidy));
  }
  return opening;
}

bool is_semeval_sentence(std::string_view line) {
  const std::size_t digits = line.find_first_not_of("0123456789");
  return digits > 0 && line.ends_with('"') && line.substr(digits).starts_with(" \"") &&
         has_entity_marks(line);
}

/// Whether the file begins as "(S (NP" or "((S" does, and ends with a bracket.
bool has_trees_alone(const TextFile& file, const std::vector<std::string>& opening) {
  const std::string start = opening.front() + " " + (opening.size() > 1 ? opening[1] : "");
  const std::size_t next = start.find_first_of("()", 1);
  if (start[0] != '(' || next == start.npos || start[next] != '(') return false;
  const auto last = std::find_if_not(file.lines.rbegin(), file.lines.rend(), is_blank);
  return pieces_of(std::string_view(start).substr(1, next - 1)).size() <= 1 &&
         trimmed(*last).ends_with(')');
}

void refuse_conllu(const TextFile& file) {
  const auto first = std::ranges::find_if(
      file.lines, [](const std::string& line) { return !is_blank(line) && line[0] != '#'; });
  if (first == file.lines.end() || !first->starts_with('1') ||
      std::ranges::count(*first, '\t') != 9)
    return;
  throw InputError({file.path}, "this is CoNLL-U, where texts are wanted",
                   "give the texts in its place, and this file as --parses, or in a job as "
                   "train_parses or test_parses");
}

void take_entities(Dataset& data) {
  const auto is_marked = [](const Example& example) { return has_entity_marks(example.a); };
  if (data.pairs || !data.has_texts || std::ranges::none_of(data.examples, is_marked)) return;
  for (Example& example : data.examples)
    example.entities = take_entity_marks(example.a, example.where);
}

std::string_view detect_dataset_format(const TextFile& file, const DatasetOptions& options) {
  if (!options.gold.empty() || !sts_gold_beside(file.path).empty()) return "sts";
  const auto opening = opening_lines(file);
  if (opening.empty()) return "table";
  if (opening.front().starts_with("<QApairs")) return "trecqa";
  if (opening.front().starts_with('<') && !has_entity_marks(opening.front())) return "rte";
  if (opening.back().find("|BT") != std::string::npos) return "kelp";
  if (options.columns.empty() && is_semeval_sentence(opening.front())) return "semeval2010";
  // A JSON array, or records below a comment, count as jsonl too, whose reader explains the fault.
  if (opening.back().starts_with("{\"") && opening.back().ends_with('}')) return "jsonl";
  for (const char* start : {"{", "[{", "[ {"}) {
    if (opening.front().starts_with(start) || opening.front() == "[") return "jsonl";
  }
  if (options.columns.empty() && has_trec_label(opening.front())) return "trec";
  const auto is_sick_header = [](const std::string& line) {
    const std::string names = lower_case(line);
    return names.find("relatedness_score") != std::string::npos &&
           names.find("entailment_judgment") != std::string::npos;
  };
  if (std::ranges::any_of(opening, is_sick_header)) return "sick";
  if (options.columns.empty() && options.trees.empty()) {
    if (has_trees_alone(file, opening)) return "trees";
    refuse_conllu(file);
  }
  const bool plain = file.path.extension().empty() || file.path.extension() == ".txt";
  return plain && !options.labelled && options.columns.empty() ? "lines" : "table";
}

/// SNLI and others write "-" where their annotators did not agree. Such an example is not scored.
/// Marks that may just as well be classes are only reported, and scores are checked as numbers.
void unscore_examples_without_class(Dataset& data, const DatasetOptions& options) {
  std::set<std::string> labels;
  for (const Example& example : data.examples) labels.insert(lower_case(example.label));
  const auto is_fraction = [](auto& label) {
    return label.find_first_of(".,") != label.npos && parse_number(label);
  };
  if (options.regression.value_or(
          data.regression.value_or(std::ranges::any_of(labels, is_fraction))))
    return;
  const auto report = [&](const std::string& mark, std::string_view outcome) {
    const auto has_mark = [&](const Example& e) { return lower_case(e.label) == mark; };
    const auto first = std::ranges::find_if(data.examples, has_mark);
    warn(first->where, fmt::format("the label \"{}\" of {} of the {} examples {}", first->label,
                                   std::ranges::count_if(data.examples, has_mark),
                                   data.examples.size(), outcome));
  };
  for (const std::string mark : {"-", "--", "–", "—"}) {
    if (!labels.contains(mark) || labels.contains("+")) continue;
    report(mark, "stands for no label, so they are left out; if it is a class, rename it");
    for (Example& example : data.examples) {
      if (example.label == mark) example.label.clear();
    }
  }
  for (const std::string mark : {"?", "na", "n/a", "#n/a", "nan", "null", "-1"}) {
    if (!labels.contains(mark) ||
        (mark == "-1" && (!labels.contains("2") || labels.contains("-2"))))
      continue;
    report(mark, "is read as a class; if it stands for no label, remove them or write - for it");
  }
}

}  // namespace

std::string single_spaced(std::string_view text) {
  std::string tidy;
  for (const char c : text) {
    if (static_cast<unsigned char>(c) > ' ') {
      tidy += c;
    } else if (!tidy.empty() && tidy.back() != ' ') {
      tidy += ' ';
    }
  }
  if (tidy.ends_with(' ')) tidy.pop_back();
  return tidy;
}

void Dataset::append(Dataset other) {
  if (examples.empty()) {
    *this = std::move(other);
    return;
  }
  if (other.pairs != pairs) {
    throw InputError({other.examples.front().where.file},
                     "one file has pairs of texts and another has single texts",
                     "give files of one kind");
  }
  if (other.has_entities() != has_entities() || other.has_trees() != has_trees() ||
      other.has_texts != has_texts) {
    throw InputError({other.examples.front().where.file},
                     "one file has marked entities or trees, and another has not",
                     "give files of one kind");
  }
  for (const FeatureSet& set : other.features) {
    auto own = std::ranges::find(features, set.name, &FeatureSet::name);
    if (own == features.end()) own = features.insert(own, FeatureSet{set.name});
    own->pad(examples.size());
    own->append(set);
  }
  std::ranges::move(other.examples, std::back_inserter(examples));
  for (FeatureSet& set : features) set.pad(examples.size());
}

FeatureSet Dataset::scored_features(std::string_view name) const {
  const auto set = std::ranges::find(features, name, &FeatureSet::name);
  if (set == features.end()) {
    throw InputError({examples.front().where.file},
                     fmt::format("its examples have no features \"{}\"", name),
                     name == kFileFeatures ? "name a file of them, with a row for each example"
                     : features.empty()    ? "list its columns of numbers in benchmark.features"
                                           : suggest(name, names_of(features)));
  }
  Subset rows;
  for (const Example* example : scored())
    rows.push_back(static_cast<std::uint32_t>(example - examples.data()));
  return {set->name, set->columns, set->rows.select(rows), set->sparse};
}

std::vector<const Example*> Dataset::scored() const {
  std::vector<const Example*> kept;
  for (const Example& example : examples) {
    if (!labelled || !example.label.empty()) kept.push_back(&example);
  }
  return kept;
}

std::vector<std::string_view> Dataset::texts() const {
  std::vector<std::string_view> all;
  for (const Example& example : examples) {
    all.emplace_back(example.a);
    if (pairs) all.emplace_back(example.b);
  }
  return all;
}

std::vector<std::string> dataset_formats() { return names_of(kDatasetFormats); }

Dataset read_dataset(const std::filesystem::path& path, const DatasetOptions& options) {
  const TextFile file = read_text_file(path, options.text);
  const std::string name = options.format.empty()
                               ? std::string(detect_dataset_format(file, options))
                               : lower_case(options.format);
  const auto format = std::ranges::find(kDatasetFormats, name, &DatasetFormat::name);
  if (format == kDatasetFormats.end()) {
    throw InputError({path}, fmt::format("\"{}\" is not a format of sentence benchmarks", name),
                     suggest(name, dataset_formats()));
  }
  Dataset data = format->read(file, options);
  data.labelled = options.labelled;
  std::size_t number = 0;
  for (Example& example : data.examples) {
    ++number;
    if (example.id.empty()) example.id = std::to_string(number);
    for (auto* text : {&example.a, &example.b, &example.label, &example.group}) {
      *text = to_nfc(single_spaced(*text));
    }
    for (auto* trees : {&example.trees_a, &example.trees_b}) {
      for (OwnTree& tree : *trees) tree.brackets = to_nfc(single_spaced(tree.brackets));
    }
    if (example.a.empty() || (data.pairs && example.b.empty())) {
      throw InputError(example.where, "a text of this example is empty", "fill it in or remove it");
    }
  }
  take_entities(data);
  if (options.ranking || data.task == "ranking") read_relevances(data);
  unscore_examples_without_class(data, options);
  if (data.scored().empty()) {
    throw InputError({path}, fmt::format("read as {}, it has no examples", name),
                     "check the file, or set its format");
  }
  return data;
}

}  // namespace syntagma
