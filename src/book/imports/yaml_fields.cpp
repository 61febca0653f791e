#include "book/imports/yaml_fields.h"

#include <yaml-cpp/yaml.h>

#include "support/error.h"
#include "text/unicode.h"

namespace seeit {

std::vector<std::pair<std::string, std::string>> yaml_fields(std::string_view text) {
  std::vector<std::pair<std::string, std::string>> fields;
  try {
    for (const auto& item : YAML::Load(std::string(text)))
      fields.emplace_back(item.first.as<std::string>(), show_bytes(item.second.Scalar()));
  } catch (const YAML::Exception& fault) {
    throw Error("The YAML cannot be read at line {}: {}.", fault.mark.line + 1, show_bytes(fault.msg));
  }
  return fields;
}

}  // namespace seeit
