#include "syntagma/formats/conll_scheme.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/text_pieces.hpp"
#include "syntagma/formats/tags.hpp"
#include "syntagma/formats/text_file.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

/// CoNLL-U's first eight columns, each with the names that other tools give it.
constexpr std::array<std::array<std::string_view, 5>, 8> kColumnNames{{
    {"id", "idx", "index"},
    {"form", "word", "token"},
    {"lemma"},
    {"upos", "upostag", "cpostag"},
    {"xpos", "xpostag", "postag", "pos", "tag"},
    {"feats"},
    {"head"},
    {"deprel", "dep", "relation"},
}};

}  // namespace

std::vector<std::string> particle_choices() { return {"apart", "prefix", "suffix"}; }

LabelMap::LabelMap(std::string_view entries) {
  for (std::string_view rest : pieces_of(entries)) {
    // A name may have a comma, as the tag "$," does; a new label ends at one.
    while (!rest.empty()) {
      const std::size_t equals = rest.find('=', 1);
      if (equals >= rest.size() - 1) {
        throw InputError(fmt::format("\"{}\" does not rename a label", rest),
                         "write the old label, = and the new one, as in sb=nsubj,oa=obj");
      }
      const std::size_t end = std::min(rest.find(',', equals + 2), rest.size());
      entries_.emplace_back(lower_case(rest.substr(0, equals)),
                            lower_case(rest.substr(equals + 1, end - equals - 1)));
      rest.remove_prefix(std::min(end + 1, rest.size()));
    }
  }
}

LabelMap LabelMap::of_tags(std::string_view entries) {
  LabelMap map(entries);
  for (const auto& [name, tag] : map.entries_) {
    if (parse_tag(tag) != Upos::none) continue;
    throw InputError(fmt::format("the tag {} is mapped to \"{}\", which is not known", name, tag),
                     "map it to a universal tag, such as NOUN, PROPN or VERB, or to a Penn tag");
  }
  return map;
}

std::string_view LabelMap::operator()(std::string_view label) const {
  if (entries_.empty()) return label;
  const std::string lower = lower_case(label);
  std::size_t longest = 0;
  for (const auto& [name, renamed] : entries_) {
    if (name == lower) return renamed;
    if (name.size() > longest && name.ends_with('*') &&
        lower.starts_with(std::string_view(name).substr(0, name.size() - 1))) {
      longest = name.size();
      label = renamed;
    }
  }
  return label;
}

ConllColumns::ConllColumns(std::string_view names, const Location& where) {
  const std::string lower = lower_case(names);
  std::vector<std::string_view> words = pieces_of(lower, " \t,");
  open_ended_ = !words.empty() && words.back() == "...";
  count_ = words.size() - (open_ended_ ? 1 : 0);
  for (std::size_t place = 0; place < count_; ++place) {
    for (std::size_t column = 0; column < places_.size(); ++column) {
      if (std::ranges::count(kColumnNames[column], words[place]) == 0) continue;
      if (std::exchange(places_[column], place)) {
        throw InputError(
            where, fmt::format("\"{}\" has two columns for {}", names, kColumnNames[column][0]),
            "write _ for the one that is not to be read");
      }
    }
  }
  if (!places_[1]) {
    throw InputError(where, fmt::format("the columns \"{}\" have no FORM", names),
                     "name them in their order, as in \"ID FORM LEMMA XPOS _ HEAD DEPREL\"");
  }
}

bool ConllColumns::is_standard() const {
  return count_ == 10 && !open_ended_ && places_ == decltype(places_){0, 1, 2, 3, 4, 5, 6, 7};
}

std::vector<std::string_view> ConllColumns::split(std::string_view line) const {
  std::vector<std::string_view> cells;
  const auto fits = [&] { return open_ended_ ? cells.size() >= count_ : cells.size() == count_; };
  for (std::size_t begin = 0, end = 0; begin <= line.size(); begin = end + 1) {
    end = std::min(line.find('\t', begin), line.size());
    cells.push_back(trimmed(line.substr(begin, end - begin)));
  }
  while (cells.size() > count_ && cells.back().empty()) cells.pop_back();
  if (!fits() && cells.size() == 1) cells = pieces_of(line, " ");
  if (!fits()) cells.clear();
  return cells;
}

std::string ConllColumns::rearrange(const std::vector<std::string_view>& cells,
                                    std::size_t number) const {
  std::string line = numbers_words() ? std::string(cells[*places_[0]]) : std::to_string(number);
  for (std::size_t column = 1; column < places_.size(); ++column) {
    line.append("\t").append(places_[column] ? cells[*places_[column]] : "_");
  }
  return line + "\t_\t_";
}

std::string declared_columns(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = trimmed(take_line(text));
    if (line.empty()) continue;
    if (line[0] != '#') break;
    const std::size_t equals = line.find('=');
    if (equals != line.npos && trimmed(line.substr(1, equals - 1)) == "global.columns") {
      return std::string(trimmed(line.substr(equals + 1)));
    }
  }
  return {};
}

bool is_markup_line(std::string_view line) {
  line = trimmed(line);
  if (!line.starts_with('<') || !line.ends_with('>') || line.find('\t') != line.npos) return false;
  // One tag, or a whole element such as <DATE>1998</DATE> that holds no tree.
  return line.find('>') == line.size() - 1 ||
         (line.find("</") != line.npos && line.find('(') == line.npos);
}

}  // namespace syntagma
