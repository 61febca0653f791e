#pragma once

#include <string_view>

#include "support/json.h"

namespace seeit {

constexpr int kMaxSchemaDepth = 20;

// Checks a JSON Schema, and gives one that XGrammar enforces in full: whatever that allows, `schema` allows
// too. An error begins with `what`, and names the place.
OrderedJson enforceable_schema(OrderedJson schema, std::string_view what);

// The part of a structural tag that holds text to such a schema. `style` is how the values are spelt.
OrderedJson schema_rule(const OrderedJson& schema, std::string_view style = "json");
// The JSON text of a whole structural tag.
std::string rules_of(const OrderedJson& rule);

// The name of a value's type in a schema.
std::string_view schema_type_of(const OrderedJson& value);

// The library reads a grammar or a pattern by recursion, so a deep one would overflow the stack.
constexpr int kMaxBrackets = 100;
bool nests_too_deep(std::string_view text);

}  // namespace seeit
