#include "datasets/xml_entities.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

#include "formats/text_pieces.hpp"
#include "syntagma/formats/limits.hpp"
#include "syntagma/formats/text_stream.hpp"

namespace syntagma {
namespace {

using Entities = std::map<std::string, std::string, std::less<>>;

/// HTML's names for runs of consecutive code points.
constexpr std::pair<int, const char*> kHtmlEntities[] = {
    {0xa0,
     "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn "
     "sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave "
     "Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc "
     "Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute "
     "THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml "
     "igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave "
     "uacute ucirc uuml yacute thorn yuml"},
    {0x152, "OElig oelig"},
    {0x160, "Scaron scaron"},
    {0x2013, "ndash mdash"},
    {0x2018, "lsquo rsquo sbquo"},
    {0x201c, "ldquo rdquo bdquo"},
    {0x2020, "dagger Dagger bull"},
    {0x2026, "hellip"},
    {0x20ac, "euro"},
    {0x2122, "trade"}};

const Entities& predefined_entities() {
  static const Entities predefined = [] {
    Entities entities;
    for (const char* xml_name : {"amp", "apos", "gt", "lt", "quot"}) {
      entities[xml_name] = fmt::format("&{};", xml_name);
    }
    for (auto [code, run] : kHtmlEntities) {
      for (const std::string_view name : pieces_of(run))
        entities.emplace(name, fmt::format("&#{};", code++));
    }
    return entities;
  }();
  return predefined;
}

/// Cuts the name at its start off `text`.
std::string_view take_xml_name(std::string_view& text) {
  const auto end = std::ranges::find_if_not(text, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.';
  });
  const std::string_view name(text.begin(), end);
  text.remove_prefix(name.size());
  return name;
}

void skip_xml_space(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
}

class EntityReplacer {
 public:
  EntityReplacer(std::string_view xml, const std::string& file) : xml_(xml), file_(file) {}

  std::string replace() {
    std::string text;
    for (std::string_view rest = xml_; !rest.empty();) {
      std::size_t size = std::min(rest.find_first_of("&<", 1), rest.size());
      if (rest.starts_with("<![CDATA[")) size = std::min(rest.find("]]>"), rest.size());
      if (rest.starts_with("<!--")) size = std::min(rest.find("-->"), rest.size());
      if (rest.starts_with(kDeclaration)) declare(rest.substr(kDeclaration.size()));
      append(text, rest.substr(0, size));
      rest.remove_prefix(size);
    }
    return text;
  }

 private:
  static constexpr std::string_view kDeclaration = "<!ENTITY";

  Location where(std::string_view part) const {
    return {file_, 1 + count_line_ends({xml_.data(), part.data()})};
  }

  /// Appends `part`, replacing the reference with which it may start.
  void append(std::string& text, std::string_view part) {
    std::string_view rest = part.substr(1);
    const std::string_view name = part[0] == '&' ? take_xml_name(rest) : "";
    const std::string* value = name.empty() || !rest.starts_with(';') ? nullptr : find(name);
    if (value == nullptr) {
      text += part;
      return;
    }
    added_bytes_ += value->size() - std::min(value->size(), name.size() + 2);
    if (added_bytes_ > kMaxLineBytes) {
      throw InputError(where(part),
                       fmt::format("entities add more than {} MiB of text", kMaxLineBytes >> 20),
                       "check that this is the right file");
    }
    text.append(*value).append(rest.substr(1));
  }

  const std::string* find(std::string_view name) {
    for (const Entities* entities : {&std::as_const(declared_), &predefined_entities()}) {
      if (const auto found = entities->find(name); found != entities->end()) return &found->second;
    }
    if (!std::exchange(warned_, true)) {
      warn(where(name),
           fmt::format("&{:.40}; is not defined in this file; such are kept as written", name));
    }
    return nullptr;
  }

  /// `rest` starts as in ` name "value">`. A SYSTEM or PUBLIC entity is a file, and is ignored.
  void declare(std::string_view rest) {
    skip_xml_space(rest);
    const std::string_view name = take_xml_name(rest);
    skip_xml_space(rest);
    if (!rest.starts_with('"') && !rest.starts_with('\'')) return;
    const std::size_t end = rest.find(rest[0], 1);
    if (end == std::string_view::npos) return;
    std::string value;
    for (rest = rest.substr(1, end - 1); !rest.empty();) {
      const std::string_view part = rest.substr(0, rest.find('&', 1));
      append(value, part);
      rest.remove_prefix(part.size());
    }
    // Quotation marks must not end an attribute, or the declaration, in which the value lands.
    std::string escaped;
    for (const char c : value) {
      if (c == '"' || c == '\'') {
        escaped += c == '"' ? "&quot;" : "&apos;";
      } else {
        escaped += c == '\n' ? ' ' : c;
      }
    }
    declared_.emplace(name, std::move(escaped));
  }

  std::string_view xml_;
  const std::string& file_;
  Entities declared_;
  std::size_t added_bytes_ = 0;
  bool warned_ = false;
};

}  // namespace

std::string replace_xml_entities(std::string_view xml, const std::string& file) {
  return EntityReplacer(xml, file).replace();
}

}  // namespace syntagma
