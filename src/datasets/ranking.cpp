// Questions with their candidates: TrecQA, and the relevances of any format.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "datasets/readers.hpp"
#include "formats/text_pieces.hpp"
#include "syntagma/formats/table.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

/// A line of tokens with the Penn Treebank's spellings undone, which a parser would take for words.
std::string trecqa_text(std::string_view line) {
  static const std::map<std::string_view, std::string_view> kSpellings{
      {"-LRB-", "("}, {"-RRB-", ")"}, {"-LSB-", "["}, {"-RSB-", "]"},
      {"-LCB-", "{"}, {"-RCB-", "}"}, {"``", "\""},   {"''", "\""}};
  std::string text;
  for (const std::string_view token : pieces_of(line)) {
    const auto plain = kSpellings.find(token);
    text.append(plain == kSpellings.end() ? token : plain->second).push_back(' ');
  }
  return text;
}

}  // namespace

// It only looks like XML, since nothing is escaped. A block's first line has its words. The others
// have a parse and, for a right candidate, the answer, so they are not read.
Dataset read_trecqa(const TextFile& file, const DatasetOptions& options) {
  Dataset data{.pairs = true, .regression = true, .task = "ranking"};
  std::string group, question, block;
  std::size_t opened = 0, lines = 0, candidates = 0;
  std::vector<std::size_t> without_candidates;
  const auto refuse = [&](std::size_t line, std::string_view cause) {
    throw InputError(file.where(line), cause,
                     "each <QApairs id='...'> has a <question>, and then <positive> and <negative> "
                     "blocks, with each tag on a line of its own");
  };
  for (std::size_t i = 0; i < file.lines.size(); ++i) {
    const std::string_view line = trimmed(file.lines[i]);
    const bool opens = line == "<question>" || line == "<positive>" || line == "<negative>";
    if (line.empty()) continue;
    if (!block.empty()) {
      if (opens || line == "</QApairs>") refuse(opened, "this block is not closed");
      if (line == "</" + block) {
        if (lines == 0) refuse(opened, "this block is empty");
        block.clear();
      } else if (lines++ == 0 && block == "question>") {
        question = trecqa_text(line);
      } else if (lines == 1) {
        const char* label = !options.labelled ? "" : block == "positive>" ? "1" : "0";
        data.examples.push_back({fmt::format("{}-{}", group, ++candidates), question,
                                 trecqa_text(line), label, group, file.where(i)});
      }
    } else if (opens && !group.empty() && question.empty() == (line == "<question>")) {
      block = line.substr(1);
      opened = i;
      lines = 0;
    } else if (const auto id = pieces_of(line, "'\"");
               line.starts_with("<QApairs") && id.size() == 3 && group.empty()) {
      group = id[1];
      question.clear();
      candidates = 0;
    } else if (line == "</QApairs>" && !question.empty() && !group.empty()) {
      if (candidates == 0) without_candidates.push_back(opened);
      group.clear();
    } else {
      refuse(i, fmt::format("\"{:.40}\" is out of place", line));
    }
  }
  if (!group.empty()) refuse(file.lines.size() - 1, "the file ends within a question");
  if (!without_candidates.empty()) {
    warn(file.where(without_candidates.front()),
         fmt::format("questions without a candidate, which are left out: {}; this is the first",
                     without_candidates.size()));
  }
  return data;
}

void read_relevances(Dataset& data) {
  static const std::map<std::string, std::string> kWords{
      {"yes", "1"},      {"no", "0"},       {"true", "1"},     {"false", "0"},
      {"right", "1"},    {"wrong", "0"},    {"correct", "1"},  {"incorrect", "0"},
      {"positive", "1"}, {"negative", "0"}, {"relevant", "1"}, {"irrelevant", "0"}};
  data.regression = true;
  for (Example& example : data.examples) {
    if (const auto word = kWords.find(lower_case(example.label)); word != kWords.end())
      example.label = word->second;
    if (example.label.empty()) continue;
    if (!parse_number(example.label)) {
      throw InputError(example.where,
                       fmt::format("the label \"{:.40}\" is not a relevance", example.label),
                       "write 1 for a right candidate and 0 for a wrong one");
    }
    if (example.group.empty()) {
      throw InputError(example.where, "this candidate is in no group, so it cannot be ranked",
                       R"(name the column of its question, as in columns = { group = "qid" })");
    }
  }
}

}  // namespace syntagma
