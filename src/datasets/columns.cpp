// Formats with named columns: users' tables, JSON Lines and SICK.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "datasets/readers.hpp"
#include "syntagma/formats/json_lines.hpp"
#include "syntagma/formats/table.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

struct ExampleField {
  std::string role;
  std::string Example::*member;
  std::vector<std::string> usual;  ///< names that are tried if the job gives none
};

const std::array<ExampleField, 5> kExampleFields{{
    {"a",
     &Example::a,
     {"a", "sentence1", "sentence_a", "text1", "text_a", "question1", "premise", "text", "sentence",
      "question", "tree", "parse", "tree_a", "tree1"}},
    {"b",
     &Example::b,
     {"b", "sentence2", "sentence_b", "text2", "text_b", "question2", "hypothesis", "tree_b",
      "tree2"}},
    {"label", &Example::label, {"label", "gold_label", "class", "score"}},
    {"id", &Example::id, {"id", "pair_id", "pairID", "idx"}},
    {"group", &Example::group, {}},
}};

/// The name of each field's column, in the order of kExampleFields; empty where there is none.
using ColumnNames = std::array<std::string, kExampleFields.size()>;
constexpr std::size_t kFieldA = 0, kFieldB = 1, kFieldLabel = 2, kFieldGroup = 4;

ColumnNames given_columns(const DatasetOptions& options, const Location& where) {
  std::vector<std::string> roles;
  for (const auto& field : kExampleFields) roles.push_back(field.role);
  std::ranges::copy(own_column_roles(), std::back_inserter(roles));
  ColumnNames names;
  for (const auto& [role, name] : options.columns) {
    const auto known = std::ranges::find(roles, role);
    if (known == roles.end()) {
      throw InputError(where, fmt::format("`columns` has an entry \"{}\"", role),
                       suggest(role, roles));
    }
    const auto field = static_cast<std::size_t>(known - roles.begin());
    if (field < names.size()) names[field] = name;
  }
  // Without a column of texts, the trees stand for them.
  for (const auto& [role, name] : options.columns) {
    if (role == "tree" && names[kFieldA].empty()) names[kFieldA] = name;
    if (role == "tree_b" && names[kFieldB].empty()) names[kFieldB] = name;
  }
  if (names[kFieldA].empty() && !options.trees.empty()) names[kFieldA] = options.trees.front();
  if (!options.labelled) names[kFieldLabel].clear();
  return names;
}

/// The usual names in tables of questions and their candidates.
template <class Has>
void add_ranking_columns(ColumnNames& names, const Has& has) {
  const auto take = [&](std::size_t field, std::initializer_list<const char*> usual) {
    for (const char* name : usual) {
      if (names[field].empty() && std::ranges::count(names, name) == 0 && has(name))
        names[field] = name;
    }
  };
  take(kFieldA, {"question", "query"});
  if (!names[kFieldA].empty()) take(kFieldB, {"answer", "candidate", "passage", "sentence"});
  take(kFieldGroup, {"group", "qid", "question_id", "QuestionID", "query_id"});
}

/// Gives each field that the job does not name the first of its usual names that `has` accepts.
template <class Has>
void add_usual_columns(ColumnNames& names, const DatasetOptions& options, const Location& where,
                       const Has& has) {
  const bool labelled = options.labelled;
  if (options.ranking) add_ranking_columns(names, has);
  if (names[kFieldA].empty() && names[kFieldB].empty() && has("question") && has("sentence") &&
      std::ranges::count(names, "question") + std::ranges::count(names, "sentence") == 0) {
    names[kFieldA] = "question";  // as in QNLI and WikiQA
    names[kFieldB] = "sentence";
  }
  for (std::size_t f = 0; f < names.size(); ++f) {
    if (!names[f].empty() || (f == kFieldLabel && !labelled)) continue;
    const auto& usual = kExampleFields[f].usual;
    const auto found = std::ranges::find_if(usual, [&](const std::string& name) {
      return has(name) && std::ranges::find(names, name) == names.end();
    });
    if (found != usual.end()) {
      names[f] = *found;
    } else if (f == kFieldA || f == kFieldLabel) {
      throw InputError(where,
                       fmt::format("there are no values under the name \"{}\"", usual.front()),
                       R"(name the columns, as in columns = { a = "text", label = "class" })");
    }
  }
}

/// The options with the roles of the texts' columns, if those are columns of trees.
DatasetOptions with_tree_roles(DatasetOptions options, const ColumnNames& names, Dataset& data) {
  const auto is_given = [&](std::string_view role) {
    return std::ranges::count(options.columns, role, [](auto& given) { return given.first; }) > 0;
  };
  const std::string& a = names[kFieldA];
  const bool brackets =
      std::ranges::any_of(data.examples, [](const Example& e) { return e.a.starts_with('('); });
  if (!is_given("tree") && brackets && (a.starts_with("tree") || a == "parse")) {
    options.columns.emplace_back("tree", a);
    if (!names[kFieldB].empty()) options.columns.emplace_back("tree_b", names[kFieldB]);
  }
  data.has_texts = std::ranges::count(options.trees, a) == 0 &&
                   std::ranges::count(options.columns, std::pair(std::string("tree"), a)) == 0;
  return options;
}

bool is_column_number(const std::string& name) { return column_of_number(name).has_value(); }

/// Warns of a column that seems to have texts, when the one that is read was only guessed.
void warn_of_unread_text(const ColumnNames& names, const std::string& name, const Location& where) {
  if (!names[kFieldB].empty()) return;
  warn(where,
       fmt::format("only \"{0}\" is read, but \"{1}\" has texts too; for pairs, set columns = "
                   "{{ a = \"{0}\", b = \"{1}\" }}, and for single texts name a alone",
                   names[kFieldA], name));
}

bool has_several_words(std::string_view cell) { return trimmed(cell).find(' ') != cell.npos; }

/// Finds the header by the names that the job gives, or else by a usual name for the text.
bool find_example_header(Table& table, const ColumnNames& names, bool ranking) {
  std::vector<std::string> given;
  std::ranges::copy_if(names, std::back_inserter(given),
                       [](auto& name) { return !name.empty() && !is_column_number(name); });
  if (!given.empty()) {
    table.require_header(given);
    return true;
  }
  if (ranking && table.find_header(std::array{std::string("query")})) return true;
  // One name alone may be a cell of the data, such as a class called "A" or "question".
  for (const std::string& text : kExampleFields[kFieldA].usual) {
    for (std::size_t f = kFieldB; f < kExampleFields.size(); ++f) {
      for (const std::string& other : kExampleFields[f].usual) {
        if (table.find_header(std::array{text, other})) return true;
      }
    }
  }
  return std::ranges::any_of(kExampleFields[kFieldA].usual, [&](const std::string& name) {
    return table.find_header({&name, 1});
  });
}

/// Columns given by number need no header, but one that is there must not become an example. It is
/// told by a usual name in its column, and by a label that no other row has.
void drop_header_example(std::vector<Example>& examples) {
  const Example& first = examples.front();
  const auto has_usual_name = [&](const ExampleField& field) {
    return std::ranges::count(field.usual, lower_case(first.*field.member)) > 0;
  };
  if (std::ranges::count(examples, first.label, &Example::label) == 1 &&
      std::ranges::any_of(kExampleFields, has_usual_name)) {
    warn(first.where, "this row names the columns, and is skipped as a header");
    examples.erase(examples.begin());
  }
}

using JsonRecord = std::map<std::string, std::string>;

const std::string& record_member(const JsonRecord& record, const std::string& name,
                                 const Location& where) {
  const auto member = record.find(name);
  if (member != record.end() && !member->second.empty()) return member->second;
  throw InputError(where, fmt::format("this object has no value for \"{}\"", name),
                   "give it a string or a number, or remove the line");
}

}  // namespace

Dataset read_example_table(const TextFile& file, const DatasetOptions& options) {
  Table table(file);
  ColumnNames names = given_columns(options, {file.path});
  const bool numbered = is_column_number(names[kFieldA]) &&
                        (!options.labelled || is_column_number(names[kFieldLabel]));
  if (!numbered) {
    const bool guessed = names[kFieldA].empty(),
               header = find_example_header(table, names, options.ranking);
    add_usual_columns(names, options, {file.path},
                      [&](const std::string& name) { return header && table.find_column(name); });
    for (std::size_t c = 0; guessed && c < table.header().size(); ++c) {
      const auto texts = std::ranges::count_if(table.rows(), [&](const TableRow& row) {
        return c < row.cells.size() && has_several_words(row.cells[c]);
      });
      const auto is_read = [&](auto& name) { return !name.empty() && table.column(name) == c; };
      if (std::ranges::none_of(names, is_read) && 2 * texts > std::ssize(table.rows())) {
        warn_of_unread_text(names, table.header()[c], {file.path});
      }
    }
  }
  Dataset data{.pairs = !names[kFieldB].empty()};
  for (const auto& row : table.rows()) data.examples.push_back({.where = table.where(row)});
  for (std::size_t f = 0; f < names.size(); ++f) {
    if (names[f].empty()) continue;
    const std::size_t column = table.column(names[f]);
    for (std::size_t i = 0; i < data.examples.size(); ++i) {
      data.examples[i].*kExampleFields[f].member = table.text(table.rows()[i], column);
    }
  }
  if (numbered) drop_header_example(data.examples);
  const auto rows = table.rows().last(data.examples.size());
  std::map<std::string, std::size_t> places;
  read_own_columns(data, with_tree_roles(options, names, data),
                   [&](std::size_t i, const std::string& name) {
                     if (!places.contains(name)) places[name] = table.column(name);
                     return table.text(rows[i], places[name]);
                   });
  return data;
}

Dataset read_example_records(const TextFile& file, const DatasetOptions& options) {
  ColumnNames names = given_columns(options, {file.path});
  Dataset data;
  std::vector<JsonRecord> records;
  for (std::size_t i = 0; i < file.lines.size(); ++i) {
    if (is_blank(file.lines[i])) continue;
    Example example{.where = file.where(i)};
    const auto& record = records.emplace_back(parse_json_record(file.lines[i], example.where));
    if (data.examples.empty()) {
      const bool guessed = names[kFieldA].empty();
      add_usual_columns(names, options, example.where,
                        [&](const std::string& name) { return record.contains(name); });
      for (const auto& [name, value] : record) {
        if (guessed && has_several_words(value) && std::ranges::count(names, name) == 0) {
          warn_of_unread_text(names, name, {file.path});
        }
      }
    }
    for (std::size_t f = 0; f < names.size(); ++f) {
      if (!names[f].empty())
        example.*kExampleFields[f].member = record_member(record, names[f], example.where);
    }
    data.examples.push_back(std::move(example));
  }
  data.pairs = !names[kFieldB].empty();
  read_own_columns(data, with_tree_roles(options, names, data),
                   [&](std::size_t i, const std::string& name) {
                     return record_member(records[i], name, data.examples[i].where);
                   });
  return data;
}

Dataset read_sick(const TextFile& file, const DatasetOptions& options) {
  const bool regression = options.regression.value_or(true);
  DatasetOptions sick = options;
  sick.columns = {{"id", "pair_ID"},
                  {"a", "sentence_A"},
                  {"b", "sentence_B"},
                  {"label", regression ? "relatedness_score" : "entailment_judgment"}};
  sick.columns.insert(sick.columns.end(), options.columns.begin(), options.columns.end());
  Dataset data = read_example_table(file, sick);
  data.regression = regression;
  return data;
}

}  // namespace syntagma
