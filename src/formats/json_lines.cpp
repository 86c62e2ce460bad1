#include "syntagma/formats/json_lines.hpp"

#include <json/reader.h>
#include <json/value.h>

#include <memory>

namespace syntagma {

std::map<std::string, std::string> parse_json_record(std::string_view line, const Location& where) {
  thread_local const std::unique_ptr<Json::CharReader> reader = [] {
    Json::CharReaderBuilder builder;
    Json::CharReaderBuilder::strictMode(&builder.settings_);
    builder["allowSpecialFloats"] = true;  // Python writes NaN for a missing number
    return std::unique_ptr<Json::CharReader>(builder.newCharReader());
  }();
  Json::Value object;
  std::string fault;
  try {
    if (!reader->parse(line.data(), line.data() + line.size(), &object, &fault)) object = {};
  } catch (const Json::Exception& error) {
    object = {};
    fault = error.what();
  }
  if (!object.isObject()) {
    // The library's message is a line with the place, then one with the cause.
    const auto begin = fault.find('\n') + 1;
    const auto cause = fault.substr(begin, fault.find('\n', begin) - begin);
    const auto start = cause.find_first_not_of(' ');
    throw InputError(where,
                     "this line is not a JSON object" +
                         (start == std::string::npos ? "" : " (" + cause.substr(start) + ")"),
                     "write one whole object on each line");
  }
  std::map<std::string, std::string> record;
  for (auto member = object.begin(); member != object.end(); ++member) {
    if (member->isString()) {
      record[member.name()] = member->asString();
    } else if (member->isNumeric() || member->isBool()) {
      const auto start = static_cast<std::size_t>(member->getOffsetStart());
      record[member.name()] =
          line.substr(start, static_cast<std::size_t>(member->getOffsetLimit()) - start);
    }
  }
  return record;
}

}  // namespace syntagma
