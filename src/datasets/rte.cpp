// The XML of the PASCAL and TAC challenges. pugixml loads neither a DTD nor an outside entity.
// Unlike expat and libxml2, it reads files that are not quite XML: with a bare "&", with a blank
// first line, or several joined into one.
#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "datasets/readers.hpp"
#include "datasets/xml_entities.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

std::string rte_label(const pugi::xml_node& pair, bool three_way, const Location& where) {
  const auto attribute =
      pair.attribute("entailment").empty() ? pair.attribute("value") : pair.attribute("entailment");
  const std::string label = lower_case(single_spaced(attribute.value()));
  if (label == "true" || label == "yes" || label == "entailment") {
    return three_way ? "ENTAILMENT" : "YES";
  }
  // RTE-3's three-way release writes NO for a contradiction.
  if (label == "false" || label == "no" || label == "contradiction") {
    return three_way ? "CONTRADICTION" : "NO";
  }
  if (label == "unknown" || label == "neutral") return three_way ? "UNKNOWN" : "NO";
  if (!three_way && (label == "no entailment" || label == "nonentailment")) return "NO";
  throw InputError(where, fmt::format("this pair's label is \"{}\"", attribute.value()),
                   "give it entailment=\"YES\" or \"NO\", or ENTAILMENT, UNKNOWN or CONTRADICTION");
}

/// With the text of any markup inside it.
std::string rte_text(const pugi::xml_node& element) {
  std::string text;
  for (const auto& piece : element.select_nodes(".//text()")) text += piece.node().value();
  return text;
}

}  // namespace

Dataset read_rte(const TextFile& file, const DatasetOptions& options) {
  const std::string text = replace_xml_entities(file.text(), file.path);
  Location where{file.path, 1};
  auto counted = text.begin();
  const auto advance_to = [&](std::ptrdiff_t offset) {
    const auto place = text.begin() + std::min(offset, std::ssize(text));
    where.line += static_cast<std::size_t>(std::count(counted, place, '\n'));
    counted = place;
  };
  pugi::xml_document document;
  const auto parsed = document.load_buffer(
      text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata, pugi::encoding_utf8);
  if (parsed.status != pugi::status_ok) {
    advance_to(parsed.offset);
    throw InputError(where, fmt::format("the XML is malformed ({})", parsed.description()),
                     "mend it, or fetch the file again");
  }
  Dataset data{.pairs = true, .regression = false};
  auto pairs = document.select_nodes("//pair");
  pairs.sort();
  for (const auto& found : pairs) {
    const auto pair = found.node();
    advance_to(pair.offset_debug());
    data.examples.push_back(
        {.id = pair.attribute("id").value(),
         .a = rte_text(pair.child("t")),
         .b = rte_text(pair.child("h")),
         .label = options.labelled ? rte_label(pair, options.fine_labels, where) : "",
         .where = where});
  }
  const auto is_unknown = [](const Example& example) { return example.label == "UNKNOWN"; };
  if (options.labelled && options.fine_labels && std::ranges::none_of(data.examples, is_unknown)) {
    throw InputError({file.path}, "three classes were asked for, but no pair is UNKNOWN",
                     "remove labels = \"fine\" for a two-way set");
  }
  return data;
}

}  // namespace syntagma
