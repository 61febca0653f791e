#pragma once

#include "support/json.h"

// Serialises a struct as an object with these of its members, under their own names. An unset optional is
// null.
#define SEEIT_JSON_FIELDS NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE

namespace seeit {

// Serialises each item with the to_json() that returns its JSON.
template <class Items>
Json json_list(const Items& items) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(to_json(item));
  return list;
}

}  // namespace seeit
