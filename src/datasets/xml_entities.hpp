// The entities that pugixml leaves as they are written.
#pragma once

#include <string>
#include <string_view>

namespace syntagma {

/// `xml` with the text of each entity that it declares itself, and of HTML's usual ones such as
/// &eacute;. Lines keep their numbers. Any other entity stays, with a warning: no outside file is
/// loaded. Throws InputError if the entities make the text grow beyond reason.
std::string replace_xml_entities(std::string_view xml, const std::string& file);

}  // namespace syntagma
