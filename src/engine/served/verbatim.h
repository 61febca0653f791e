#pragma once

#include "support/json.h"

// A Json sorts its keys, but the order of a schema's keys is the order in which the model must write them.
namespace seeit {

// Stands for this JSON text, as the value of an object's member.
inline Json verbatim(std::string_view text) {
  return Json::binary({text.begin(), text.end()});
}

inline std::string dump_request(const Json& body) {
  if (body.is_binary()) return {body.get_binary().begin(), body.get_binary().end()};
  if (!body.is_object()) return dump(body);
  std::string members;
  for (const auto& item : body.items())
    members.append(members.empty() ? "" : ",")
        .append(dump(item.key()))
        .append(":")
        .append(dump_request(item.value()));
  return "{" + members + "}";
}

}  // namespace seeit
