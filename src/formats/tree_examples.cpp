// The lines of SVM-light-TK's and KeLP's files.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formats/text_pieces.hpp"
#include "syntagma/formats/matrix_text.hpp"
#include "syntagma/formats/penn.hpp"

namespace syntagma {
namespace {

/// The labels before an example's first bar, in one order. Of KeLP's "rating:4.5" it is the number.
std::string example_label(std::string_view line, const Location& where) {
  const std::string_view text = line.substr(0, line.find('|'));
  std::vector<std::string_view> labels;
  for (const std::string_view label : pieces_of(text)) {
    // In SVM-light, qid:1 or features may follow the target.
    if (!labels.empty() && parse_libsvm_number(labels[0]) && label.find(':') != text.npos) break;
    labels.push_back(label);
  }
  if (labels.size() == 1) {
    const std::string_view value = labels[0].substr(labels[0].rfind(':') + 1);
    return std::string(parse_libsvm_number(value) ? value : labels[0]);
  }
  if (labels.size() > 1) {
    warn({where.file}, "some examples have several labels; each set of labels is one class");
  }
  std::ranges::sort(labels);
  return fmt::to_string(fmt::join(labels, " "));
}

}  // namespace

TreeExample parse_tree_example(std::string_view line, const Location& where) {
  const auto find_tree = [&](std::size_t from) {
    return std::min(line.find("|BT|", from), line.find("|BT:", from));
  };
  TreeExample example{example_label(line, where)};
  for (std::size_t at = find_tree(0); at != std::string_view::npos;) {
    const std::size_t bar = line.find('|', at + 1);
    const std::size_t end = bar == std::string_view::npos ? bar : line.find("|ET|", bar);
    if (end == std::string_view::npos) {
      throw InputError(where, "a tree is not closed by |ET|", "keep each example on one line");
    }
    const std::string_view name = line.substr(at + 3, bar - at - 3);
    const std::size_t begin = std::min(bar + 1, end);
    at = find_tree(bar + 1);
    example.views.push_back({std::string(name.substr(name.empty() ? 0 : 1)),
                             line.substr(begin, std::min(at, end) - begin)});
  }
  if (example.views.empty()) {
    throw InputError(where, "this example has no tree", "put one between |BT| and |ET|");
  }
  return example;
}

}  // namespace syntagma
