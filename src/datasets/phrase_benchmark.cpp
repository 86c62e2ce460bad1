#include "syntagma/datasets/phrase_benchmark.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "datasets/relpron.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/corpus/word_keys.hpp"
#include "syntagma/formats/table.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

using Words = std::vector<std::string>;

/// One row of a file, with the columns of its format in that format's order.
struct PhraseRow {
  const Table& table;
  const TableRow& row;
  std::span<const std::size_t> columns;
  std::optional<char> tag_separator;  ///< if the file's words have tags, as "sun-n" has

  const std::string& operator[](std::size_t i) const { return table.text(row, columns[i]); }

  /// The given columns as words with the given tags.
  Words words(std::initializer_list<std::size_t> places, std::string_view tags) const {
    Words keys;
    for (const std::size_t i : places) keys.push_back(word_key((*this)[i], tags[keys.size()]));
    return keys;
  }

  /// The value beside the name in column i.
  char choice(std::size_t i, const Words& names, std::string_view values) const {
    const auto found = std::ranges::find(names, lower_case((*this)[i]));
    if (found != names.end()) return values[static_cast<std::size_t>(found - names.begin())];
    throw InputError(table.where(row), fmt::format("\"{}\" is not known here", (*this)[i]),
                     suggest((*this)[i], names));
  }
};

RatedPair gs11_pair(const PhraseRow& r) {
  return {.a = r.words({0, 1, 3}, "nvn"), .b = r.words({0, 2, 3}, "nvn")};
}

RatedPair gs12_pair(const PhraseRow& r) {
  return {.a = r.words({0, 1, 2, 4, 5}, "jnvjn"), .b = r.words({0, 1, 3, 4, 5}, "jnvjn")};
}

RatedPair ks14_pair(const PhraseRow& r) {
  return {.a = r.words({0, 1, 2}, "nvn"), .b = r.words({3, 4, 5}, "nvn")};
}

RatedPair ml10_pair(const PhraseRow& r) {
  const char tag = r.choice(0, {"adjectivenouns", "compoundnouns", "verbobjects"}, "jnv");
  const std::string tags{tag, 'n'};
  // The file has the object before its verb.
  if (tag == 'v') return {"", lower_case(r[0]), r.words({2, 1}, tags), r.words({4, 3}, tags)};
  return {"", lower_case(r[0]), r.words({1, 2}, tags), r.words({3, 4}, tags)};
}

/// Each sentence is "s v o and t does too".
RatedPair ellipsis_pair(const PhraseRow& r) {
  const auto keys = [&](const std::string& text) {
    Words words = lower_case_words(text);
    if (words.size() != 7 || words[3] != "and" || words[5] != "does" || words[6] != "too") {
      throw InputError(r.table.where(r.row),
                       fmt::format("\"{}\" is not as \"s v o and t does too\"", text),
                       "give other phrases in the columns a, b and label");
    }
    for (const std::size_t i : {0, 1, 2, 4}) words[i] = word_key(words[i], i == 1 ? 'v' : 'n');
    return words;
  };
  return {.a = keys(r[0]), .b = keys(r[1])};
}

RatedPair simlex_pair(const PhraseRow& r) {
  const std::string tag{r.choice(2, {"n", "v", "a"}, "nvj")};
  return {.a = r.words({0}, tag), .b = r.words({1}, tag)};
}

/// MEN writes "sun-n".
bool has_dashed_tag(std::string_view word) {
  return word.size() > 2 && word[word.size() - 2] == '-' && is_content_tag(word.back());
}

RatedPair typed_pair(const PhraseRow& r) {
  const auto keys = [&](const std::string& text) {
    const auto parts = r.tag_separator && text.find(' ') == text.npos
                           ? split_foreign_key(text, *r.tag_separator)
                           : std::nullopt;
    return parts ? Words{word_key(parts->lemma, parts->tag)}
                 : parse_phrase(text, r.table.where(r.row));
  };
  return {.a = keys(r[0]), .b = keys(r[1])};
}

struct PhraseFormat {
  std::string name;
  Words header;  ///< the columns that `pair` reads, then the rating; none if there is no header
  RatedPair (*pair)(const PhraseRow&);
  std::string rater = "rater", id = "id", group = "group";  ///< used if the file has them
};

/// In the order of detection.
std::vector<PhraseFormat> phrase_formats() {
  const Words modified{"adj_subj", "subj", "verb", "landmark", "adj_obj", "obj", "annotator_score"};
  return {
      {"gs11", {"subject", "verb", "landmark", "object", "input"}, gs11_pair, "participant"},
      {"gs12", modified, gs12_pair, "annotator_id", "sentence_id"},
      {"ks13", modified, gs12_pair, "annotator_id", "sentence_id"},
      {"ks14",
       {"subject1", "verb1", "object1", "subject2", "verb2", "object2", "score"},
       ks14_pair,
       "annotator"},
      {"ml10",
       {"type", "s1lemma1", "s1lemma2", "s2lemma1", "s2lemma2", "rating"},
       ml10_pair,
       "participant"},
      {"elldis", {"sent1", "sent2", "score"}, ellipsis_pair, "participant"},
      {"ellsim", {"sent1", "sent2", "score"}, ellipsis_pair, "participant"},
      {"simlex", {"word1", "word2", "POS", "SimLex999"}, simlex_pair},
      {"wordsim", {"Word 1", "Word 2", "Human (mean)"}, typed_pair},
      {"pairs", {"a", "b", "label"}, typed_pair},
      {"pairs", {"a", "b", "score"}, typed_pair},
      {"men", {}, typed_pair},
      {"pairs", {}, typed_pair},
  };
}

PhraseFormat format_of_columns(const PhraseFileOptions& options, const Location& where) {
  PhraseFormat format{"pairs", {"a", "b", "label"}, typed_pair};
  const Words roles{"a", "b", "label", "rater", "id", "group"};
  std::string* names[] = {&format.header[0], &format.header[1], &format.header[2],
                          &format.rater,     &format.id,        &format.group};
  for (const auto& [role, name] : options.columns) {
    const auto found = std::ranges::find(roles, role);
    if (found == roles.end()) {
      throw InputError(where, fmt::format("a table of rated pairs has no column role \"{}\"", role),
                       suggest(role, roles));
    }
    *names[found - roles.begin()] = name;
  }
  return format;
}

/// Whether the table is three columns, of two phrases and a number, whatever stands above them.
bool is_bare_table(const Table& table, const PhraseFormat& format, bool named) {
  const TableRow& row = table.rows()[table.rows().size() / 2];
  if (row.width() != 3 || !parse_number(row.cells[2])) return false;
  return named || format.name != "men" ||
         (has_dashed_tag(row.cells[0]) && has_dashed_tag(row.cells[1]));
}

/// Leaves the table at its first row of data.
PhraseFormat find_phrase_format(Table& table, const PhraseFileOptions& options,
                                const Location& where) {
  if (!options.columns.empty()) {
    PhraseFormat format = format_of_columns(options, where);
    Words names = format.header;
    for (const auto& column : options.columns) names.push_back(column.second);
    std::erase_if(names, [](auto& name) { return column_of_number(name).has_value(); });
    if (!names.empty()) table.require_header(names);
    return format;
  }
  const std::string wanted = lower_case(options.format);
  const std::vector<PhraseFormat> formats = phrase_formats();
  Words known{"relpron"};
  for (const PhraseFormat& format : formats) {
    if (std::ranges::count(known, format.name) == 0) known.push_back(format.name);
    if (!wanted.empty() && wanted != format.name) continue;
    if (format.header.empty() ? is_bare_table(table, format, !wanted.empty())
                              : table.find_header(format.header)) {
      if (format.header.empty()) table.require_width(3);
      return format;
    }
  }
  if (wanted.empty()) {
    throw InputError(table.where(table.rows().front()),
                     "this is no known benchmark of phrases, nor three columns of two phrases and "
                     "a rating",
                     "name its columns, as in columns = { a = \"left\", b = \"right\", label = "
                     "\"score\" }");
  }
  const auto named = std::ranges::find(formats, wanted, &PhraseFormat::name);
  if (named == formats.end()) {
    throw InputError(where, fmt::format("there is no phrase format \"{}\"", options.format),
                     suggest(wanted, known));
  }
  if (!named->header.empty()) table.require_header(named->header);
  table.require_width(3);
  return *named;
}

std::string spelling_of(const Words& keys) { return fmt::to_string(fmt::join(keys, " ")); }

/// Gathers the rows of one pair into an item.
class RatingCollector {
 public:
  void add(RatedPair pair, std::string rater, double rating, const Location& where) {
    if (pair.id.empty()) pair.id = spelling_of(pair.a) + " | " + spelling_of(pair.b);
    const auto [at, is_new] = numbers_.emplace(pair.id, benchmark_.items.size());
    if (is_new) benchmark_.items.push_back(pair);
    const RatedPair& item = benchmark_.items[at->second];
    if (item.a != pair.a || item.b != pair.b) {
      throw InputError(where, fmt::format("the id \"{}\" belongs to two pairs", pair.id),
                       "give each pair its own");
    }
    benchmark_.rated.push_back(at->second);
    benchmark_.raters.push_back(std::move(rater));
    benchmark_.ratings.push_back(rating);
  }

  PhraseBenchmark finish(const Location& where) && {
    const auto& ratings = benchmark_.ratings;
    if (benchmark_.items.size() < 2 || std::ranges::min(ratings) == std::ranges::max(ratings)) {
      throw InputError(where, "a correlation needs two pairs with different ratings",
                       "check the file and its column of ratings");
    }
    std::vector<double> raters(benchmark_.items.size());
    for (std::size_t k = 0; k < ratings.size(); ++k) {
      benchmark_.items[benchmark_.rated[k]].gold += ratings[k];
      raters[benchmark_.rated[k]] += 1;
    }
    for (std::size_t i = 0; i < raters.size(); ++i) benchmark_.items[i].gold /= raters[i];
    return std::move(benchmark_);
  }

 private:
  PhraseBenchmark benchmark_;
  std::map<std::string, std::uint32_t> numbers_;
};

}  // namespace

std::vector<std::string> parse_phrase(std::string_view text, const Location& where) {
  Words keys = lower_case_words(text);
  const auto tagged = [](const std::string& key) { return split_key(key).tag != '\0'; };
  if (keys.size() == 1 || std::ranges::any_of(keys, tagged)) return keys;
  if (keys.size() != 3 && keys.size() != 5) {
    throw InputError(where, fmt::format("the grammar of \"{}\" is not clear", text),
                     "write subject, verb and object, or tag the words, as in \"chase::v cat::n\" "
                     "or \"red::j car::n\"");
  }
  const std::string_view tags = keys.size() == 3 ? "nvn" : "jnvjn";
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = word_key(keys[i], tags[i]);
  return keys;
}

PhraseBenchmark read_phrase_benchmark(const std::filesystem::path& path,
                                      const PhraseFileOptions& options) {
  const Location file{path.string()};
  const TextFile text = read_text_file(path, options.text);
  const bool detects = options.format.empty() && options.columns.empty();
  if (detects ? looks_like_relpron(text) : lower_case(options.format) == "relpron")
    return read_relpron(text);
  Table table(text);
  const PhraseFormat format = find_phrase_format(table, options, file);
  std::vector<std::size_t> columns;
  for (const std::string& name : format.header) columns.push_back(table.column(name));
  auto rows = table.rows();
  if (columns.empty()) columns = {0, 1, 2};
  const auto rating_of = [&](const TableRow& row) {
    return columns.back() < row.cells.size() ? row.cells[columns.back()] : "";
  };
  // Without a known header, a title has no cell for the rating and a header has a word there.
  for (bool header = !table.header().empty();
       !header && rows.size() > 1 && !parse_number(rating_of(rows.front()));
       rows = rows.subspan(1)) {
    if (rows.data() - table.rows().data() > 30) break;
    header = !rating_of(rows.front()).empty();
    warn(table.where(rows.front()), "this row has no rating, and is skipped as a header");
  }
  StringIndex words;
  for (const TableRow& row : rows) words.intern(table.text(row, columns[0]));
  const auto separator = format.name == "men" ? '-' : usual_tag_separator(words);

  const auto optional_column = [&](const std::string& name) {
    return column_of_number(name) ? table.column(name) : table.find_column(name);
  };
  const auto rater = optional_column(format.rater), id = optional_column(format.id);
  const auto group = optional_column(format.group);
  RatingCollector collector;
  for (const TableRow& row : rows) {
    RatedPair pair = format.pair({table, row, columns, separator});
    if (id) pair.id = table.text(row, *id);
    if (group && pair.group.empty()) pair.group = table.text(row, *group);
    collector.add(std::move(pair), rater ? table.text(row, *rater) : "",
                  table.number(row, columns.back()), table.where(row));
  }
  return std::move(collector).finish(file);
}

}  // namespace syntagma
