#include "syntagma/formats/entity_marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <optional>

namespace syntagma {
namespace {

/// Each entity's opening mark and then its closing one.
constexpr std::array<std::string_view, 4> kEntityMarks{"<e1>", "</e1>", "<e2>", "</e2>"};

/// The number of the mark that `text` starts with, in either case.
std::optional<std::size_t> leading_entity_mark(std::string_view text) {
  const auto same = [](char mark, char c) { return mark == (c == 'E' ? 'e' : c); };
  for (std::size_t m = 0; text.starts_with('<') && m < kEntityMarks.size(); ++m) {
    if (std::ranges::equal(kEntityMarks[m], text.substr(0, kEntityMarks[m].size()), same)) return m;
  }
  return {};
}

bool joins_letters(std::string_view text, std::size_t at) {
  const auto is_letter = [&](std::size_t i) {
    return std::isalnum(static_cast<unsigned char>(text[i])) != 0;
  };
  return at > 0 && at < text.size() && is_letter(at - 1) && is_letter(at);
}

}  // namespace

bool has_entity_marks(std::string_view text) {
  for (auto at = text.find('<'); at != text.npos; at = text.find('<', at + 1)) {
    if (leading_entity_mark(text.substr(at))) return true;
  }
  return false;
}

EntitySpans take_entity_marks(std::string& text, const Location& where) {
  const auto refuse = [&](std::string_view mark, std::string_view fault) {
    throw InputError(where, fmt::format("the mark {} {}", mark, fault),
                     "mark two entities in each text, as in <e1>smoke</e1> from a <e2>fire</e2>");
  };
  std::array<std::optional<std::size_t>, kEntityMarks.size()> places;
  std::string bare;
  bool after_mark = false;
  for (std::string_view rest = text; !rest.empty();) {
    if (const auto mark = leading_entity_mark(rest)) {
      if (places[*mark]) refuse(kEntityMarks[*mark], "stands twice");
      places[*mark] = bare.size();
      rest.remove_prefix(kEntityMarks[*mark].size());
      after_mark = true;
      continue;
    }
    if (rest[0] != ' ' || (!bare.empty() && bare.back() != ' ')) bare += rest[0];
    if (after_mark && !bare.empty() && joins_letters(bare, bare.size() - 1))
      bare.insert(bare.size() - 1, " ");
    after_mark = false;
    rest.remove_prefix(1);
  }
  if (bare.ends_with(' ')) bare.pop_back();
  EntitySpans spans;
  for (std::size_t e = 0; e < spans.size(); ++e) {
    const auto open = places[2 * e], close = places[2 * e + 1];
    if (!open) refuse(kEntityMarks[2 * e], "is missing");
    if (!close || *close < *open) refuse(kEntityMarks[2 * e], "is not closed");
    auto& [begin, end] = spans[e] = {*open, std::min(*close, bare.size())};
    if (begin < end && bare[begin] == ' ') ++begin;
    if (begin < end && bare[end - 1] == ' ') --end;
    if (begin >= end) refuse(kEntityMarks[2 * e], "has no word");
  }
  text = std::move(bare);
  return spans;
}

std::string with_entity_marks(std::string_view text, const EntitySpans& characters,
                              const Location& where) {
  constexpr std::string_view kRule = "count characters from 0, and end after the last one";
  std::string marked;
  std::size_t count = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    if (at == text.size() || (text[at] & 0xC0) != 0x80) {
      for (std::size_t m = 0; m < kEntityMarks.size(); ++m) {
        if (count != (m % 2 == 0 ? characters[m / 2].begin : characters[m / 2].end)) continue;
        marked += kEntityMarks[m];
        if (joins_letters(text, at))
          warn(where, fmt::format("an entity's offset divides a word; {}", kRule));
      }
      ++count;
    }
    if (at < text.size()) marked += text[at];
  }
  for (const auto& [begin, end] : characters) {
    if (begin < end && end < count) continue;
    throw InputError(where,
                     fmt::format("the offsets {} to {} are no span of a text of {} characters",
                                 begin, end, count - 1),
                     kRule);
  }
  return marked;
}

}  // namespace syntagma
