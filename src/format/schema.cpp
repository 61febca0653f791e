#include "format/schema.h"

#include <algorithm>
#include <map>
#include <set>

#include "format/grammar.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace seeit {
namespace {

using Words = std::initializer_list<std::string_view>;

// Enough to indent five levels. With no limit, a small model may write spaces for ever.
constexpr int kMostSpaces = 24;
constexpr int kLargestCount = 10'000;

const Words kRemarks = {
    "title",     "description", "default",          "examples",           "example",
    "$schema",   "$id",         "$comment",         "deprecated",         "readOnly",
    "writeOnly", "nullable",    "discriminator",    "contentMediaType",   "contentEncoding",
    "enumNames", "strict",      "propertyOrdering", "markdownDescription"};
const Words kDefinitions = {"$defs", "definitions"};
const Words kAlternatives = {"anyOf", "oneOf", "allOf"};
// The library reads nothing else of a schema that has one of these.
const Words kWhole = {"$ref", "const", "enum", "anyOf", "oneOf", "allOf"};
const Words kCounts = {"minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"};
const Words kTypes = {"string", "number", "integer", "boolean", "null", "array", "object"};
const Words kLibraryFormats = {"email", "time", "duration", "ipv6", "hostname", "uuid", "uri"};
const std::map<std::string_view, std::string_view> kTypeOfKeyword = {
    {"minLength", "string"},        {"maxLength", "string"},
    {"pattern", "string"},          {"format", "string"},
    {"minimum", "number"},          {"maximum", "number"},
    {"exclusiveMinimum", "number"}, {"exclusiveMaximum", "number"},
    {"multipleOf", "number"},       {"items", "array"},
    {"prefixItems", "array"},       {"minItems", "array"},
    {"maxItems", "array"},          {"properties", "object"},
    {"required", "object"},         {"additionalProperties", "object"},
    {"minProperties", "object"},    {"maxProperties", "object"}};

// The library's own patterns let 31 February through, and an address with leading zeros.
constexpr std::string_view kByte = "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";
constexpr std::string_view kDate =
    "([1-9][0-9]{3}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|"
    "([1-9][0-9](0[48]|[2468][048]|[13579][26])|2000)-02-29)";
constexpr std::string_view kTimeOfDay =
    "T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]{1,6})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])";

bool is_among(Words words, std::string_view word) {
  return std::ranges::count(words, word) > 0;
}

bool allows_type(const OrderedJson& node, std::string_view type) {
  if (!node.contains("type")) return true;
  return std::ranges::any_of(node["type"], [&](const OrderedJson& listed) {
    return listed == type || (listed == "number" && type == "integer");
  });
}

// Read run() first.
class SchemaCheck {
 public:
  using Place = OrderedJson::json_pointer;

  SchemaCheck(OrderedJson schema, std::string_view what) : root_(std::move(schema)), what_(what) {}

  OrderedJson run() && {
    check(root_, Place(), 0);
    for (const Place& place : places_) require_target(place);
    require_it_can_be_met();
    try {
      require_sound_rules(rules_of(schema_rule(root_)));
    } catch (const Error& refusal) {
      blame_a_place(refusal.what());
    }
    return std::move(root_);
  }

 private:
  [[noreturn]] void refuse(const Place& place, std::string_view why) const {
    throw Error("{}, at #{:.200}: {}.", what_, place.to_string(), why);
  }

  void check(OrderedJson& node, const Place& place, int depth) {
    if (depth > kMaxSchemaDepth)
      refuse(place, fmt::format("it nests deeper than {} levels", kMaxSchemaDepth));
    if (node == true) node = OrderedJson::object();
    if (!node.is_object() && node != false) refuse(place, "a schema must be an object");
    if (node.is_object()) {
      drop_remarks(node);
      check_keywords(node, place);
      if (std::ranges::any_of(kWhole, [&](std::string_view key) { return node.contains(key); })) {
        check_whole(node, place);
      } else {
        spell_out(node, place);
      }
      check_children(node, place, depth + 1);
    }
    places_.push_back(place);
  }

  static void drop_remarks(OrderedJson& node) {
    OrderedJson kept = OrderedJson::object();
    for (auto& [key, value] : node.get_ref<OrderedJson::object_t&>()) {
      const bool says_nothing = (key == "uniqueItems" && value == false) ||
                                (key == "propertyNames" && value == OrderedJson{{"type", "string"}});
      if (!says_nothing && !is_among(kRemarks, key) && !key.starts_with("x-")) kept[key] = std::move(value);
    }
    if (kept.contains("format") && (kept.contains("enum") || !allows_type(kept, "string")))
      kept.erase("format");
    node = std::move(kept);
  }

  void check_keywords(const OrderedJson& node, const Place& place) const {
    const auto are_texts = [](const OrderedJson& list) {
      return list.is_array() && std::ranges::all_of(list, &OrderedJson::is_string);
    };
    for (const auto& [key, value] : node.get_ref<const OrderedJson::object_t&>()) {
      const auto need = [&](bool holds, std::string_view form) {
        if (!holds) refuse(place, fmt::format("{} must be {}", excerpt(key), form));
      };
      if (key != "type" && !kTypeOfKeyword.contains(key) && !is_among(kWhole, key) &&
          !is_among(kDefinitions, key))
        refuse(place, fmt::format("{} is not a keyword that can be enforced", excerpt(key)));
      if (key == "type") {
        const auto is_type = [](const OrderedJson& name) {
          return name.is_string() && is_among(kTypes, name.get<std::string>());
        };
        need(!value.empty() && !value.is_object() && std::ranges::all_of(value, is_type),
             "string, number, integer, boolean, null, array or object");
      }
      if (is_among(kCounts, key)) {
        need(value.is_number_unsigned() && (key.starts_with("max") || value <= kLargestCount),
             fmt::format("a whole number from 0 to {}", kLargestCount));
      }
      if (is_among({"pattern", "format", "$ref"}, key)) need(value.is_string(), "text");
      if (key == "required") need(are_texts(value), "a list of names");
      if (key == "properties" || is_among(kDefinitions, key)) need(value.is_object(), "an object");
      if (key == "enum" || key == "prefixItems" || is_among(kAlternatives, key))
        need(value.is_array(), "a list");
    }
  }

  void check_whole(OrderedJson& node, const Place& place) const {
    if (node.contains("const") &&
        (!node.contains("enum") || node["enum"] == OrderedJson::array({node["const"]}))) {
      OrderedJson only = OrderedJson::array({node["const"]});
      node.erase("const");
      node["enum"] = std::move(only);
    }
    const std::string_view whole =
        *std::ranges::find_if(kWhole, [&](auto key) { return node.contains(key); });
    for (const auto& item : node.items()) {
      if (item.key() != whole && !is_among(kDefinitions, item.key()) &&
          (whole != "enum" || item.key() != "type"))
        refuse(place, fmt::format("{} cannot be enforced beside {}", excerpt(item.key()), excerpt(whole)));
    }
    if (whole == "allOf" && node[whole].size() != 1)
      refuse(place, R"("allOf" can be enforced only for one schema)");
    if (whole != "enum") return;
    std::erase_if(node["enum"].get_ref<OrderedJson::array_t&>(),
                  [&](const OrderedJson& value) { return !allows_type(node, schema_type_of(value)); });
    if (node["enum"].empty()) refuse(place, "no value can meet it");
  }

  // Says outright what the library would otherwise take in another sense.
  void spell_out(OrderedJson& node, const Place& place) const {
    for (const auto& [keyword, type] : kTypeOfKeyword) {
      if (node.contains(keyword) && !node.contains("type")) node["type"] = type;
    }
    if (!node.contains("type")) return;
    if (node.contains("pattern") || node.contains("format")) check_text_rules(node, place);
    if (node.contains("format")) spell_out_format(node, place);
    if (allows_type(node, "array") && !node.contains("items") &&
        (!node.contains("prefixItems") || node.value("minItems", 0U) > node["prefixItems"].size()))
      node["items"] = true;
    if (!allows_type(node, "object")) return;
    if (!node.contains("properties") && !node.contains("additionalProperties"))
      node["additionalProperties"] = true;
    const OrderedJson others = node.value("additionalProperties", OrderedJson(true));
    for (const OrderedJson& name : node.value("required", OrderedJson::array())) {
      if (OrderedJson& own = node["properties"][name.get<std::string>()]; own.is_null()) own = others;
    }
    // A grammar cannot tell whether a name of the model's own choice comes twice.
    if (node.value("minProperties", 0) > 1 && node.contains("additionalProperties") && others != false)
      refuse(place, R"("minProperties" cannot be enforced on names that are not listed)");
  }

  void check_text_rules(OrderedJson& node, const Place& place) const {
    if (node.value("minLength", 0) == 0 || (!node.contains("pattern") && node["minLength"] == 1))
      node.erase("minLength");
    if (node.contains("minLength") || node.contains("maxLength"))
      refuse(place, "a length cannot be enforced beside a pattern or a format. Put it in the pattern");
    // The library keeps quotes and control characters out only where the pattern is in ASCII and needs none.
    static const Regex open_class(R"((?<!\\)\.|\[\^|\\[sSWD]| -[^\]])");
    static const Regex needs_escape(R"(^(?:\[(?:\\.|[^\]\\])*\]|\\[^"\\nrt]|[^"\\\[])*+.)");
    const std::string pattern = node.value("pattern", "");
    if (nests_too_deep(pattern))
      refuse(place, fmt::format("its pattern nests deeper than {} brackets", kMaxBrackets));
    const bool is_ascii = count_characters(pattern) == pattern.size();
    if (!needs_escape.matches(pattern).empty() || (!is_ascii && !open_class.matches(pattern).empty()))
      refuse(place, "its pattern cannot be enforced, since it may match a character that JSON must escape");
  }

  void spell_out_format(OrderedJson& node, const Place& place) const {
    const std::string format = node["format"];
    if (node.contains("pattern")) return void(node.erase("format"));
    if (is_among(kLibraryFormats, format)) return;
    if (!is_among({"date", "date-time", "ipv4"}, format))
      refuse(place, fmt::format("the format {} cannot be enforced", excerpt(format)));
    node.erase("format");
    node["pattern"] = format == "ipv4" ? fmt::format("^({0}[.]){{3}}{0}$", kByte)
                                       : fmt::format("^{}{}$", kDate, format == "date" ? "" : kTimeOfDay);
  }

  void check_children(OrderedJson& node, const Place& place, int depth) {
    for (auto& [key, value] : node.get_ref<OrderedJson::object_t&>()) {
      if (key == "items" || key == "additionalProperties") {
        if (value != false) check(value, place / key, depth);
      } else if (is_among({"properties", "prefixItems"}, key) || is_among(kDefinitions, key) ||
                 is_among(kAlternatives, key)) {
        for (const auto& child : value.items()) check(child.value(), place / key / child.key(), depth);
      }
    }
  }

  void require_target(const Place& place) {
    if (known_.empty()) {
      for (const Place& each : places_) known_.insert("#" + each.to_string());
    }
    const OrderedJson& node = root_[place];
    if (node.contains("$ref") && !known_.contains(node["$ref"].get<std::string>()))
      refuse(place, fmt::format("{} is no part of this schema", excerpt(node["$ref"].get<std::string>())));
  }

  // Gives the place of a part that this one needs, and that is not yet known to be possible.
  std::optional<std::string> obstacle_to(const Place& place, const std::set<std::string>& possible) const {
    const OrderedJson& node = root_[place];
    if (node == false) return place.to_string();
    std::vector<std::string> needed;
    if (node.contains("$ref")) needed.push_back(node["$ref"].get<std::string>().substr(1));
    for (const std::string_view key : kAlternatives) {
      if (!node.contains(key)) continue;
      for (std::size_t index = 0; index < node[key].size(); ++index) {
        if (possible.contains((place / std::string(key) / index).to_string())) return std::nullopt;
      }
      return place.to_string();
    }
    const OrderedJson type = node.value("type", OrderedJson());
    if (type == "object" && !node.contains("enum")) {
      for (const OrderedJson& name : node.value("required", OrderedJson::array()))
        needed.push_back((place / "properties" / name.get<std::string>()).to_string());
    }
    if (type == "array" && node.value("minItems", 0) > 0)
      needed.push_back(
          (node.contains("prefixItems") ? place / "prefixItems" / 0 : place / "items").to_string());
    const auto lacking =
        std::ranges::find_if(needed, [&](const auto& part) { return !possible.contains(part); });
    return lacking == needed.end() ? std::nullopt : std::optional(*lacking);
  }

  // A schema that must hold itself has no end, and the library would let the model try for ever.
  void require_it_can_be_met() const {
    std::set<std::string> possible;
    std::vector<Place> open = places_;
    const auto is_settled = [&](const Place& place) {
      return !obstacle_to(place, possible) && possible.insert(place.to_string()).second;
    };
    for (int round = 0; std::erase_if(open, is_settled) > 0; ++round) {
      if (round > 5 * kMaxSchemaDepth) refuse(Place(), "its references lead through too many others");
    }
    if (!open.empty()) refuse(open.front(), "no value can meet it");
  }

  // The library does not say where, so each part is tried without the parts inside it.
  [[noreturn]] void blame_a_place(std::string_view reason) const {
    for (const Place& place : places_) {
      OrderedJson alone = root_[place];
      if (!alone.contains("type")) continue;
      for (auto& [key, value] : alone.get_ref<OrderedJson::object_t&>()) {
        if (value.is_object() && (key == "items" || key == "additionalProperties")) value = true;
        if (key != "properties" && key != "prefixItems") continue;
        for (OrderedJson& inner : value) inner = true;
      }
      try {
        require_sound_rules(rules_of(schema_rule(alone)));
      } catch (const Error& refusal) {
        refuse(place, refusal.what());
      }
    }
    const auto exclusive =
        std::ranges::find_if(places_, [&](const Place& at) { return root_[at].contains("oneOf"); });
    if (exclusive == places_.end()) refuse(Place(), reason);
    refuse(*exclusive,
           R"("oneOf" cannot be enforced where one value may fit two of its schemas. Use "anyOf")");
  }

  OrderedJson root_;
  std::string_view what_;
  std::vector<Place> places_;  // Each comes after the parts inside it.
  std::set<std::string> known_;
};

}  // namespace

bool nests_too_deep(std::string_view text) {
  int depth = 0;
  return std::ranges::any_of(text, [&](char c) {
    depth = std::max(0, depth + int(c == '(') - int(c == ')'));
    return depth > kMaxBrackets;
  });
}

OrderedJson enforceable_schema(OrderedJson schema, std::string_view what) {
  return SchemaCheck(std::move(schema), what).run();
}

OrderedJson schema_rule(const OrderedJson& schema, std::string_view style) {
  return {{"type", "json_schema"},
          {"json_schema", schema},
          {"style", style},
          {"max_whitespace_cnt", kMostSpaces}};
}

std::string rules_of(const OrderedJson& rule) {
  return dump_ordered({{"type", "structural_tag"}, {"format", rule}});
}

std::string_view schema_type_of(const OrderedJson& value) {
  return value.is_number_integer() ? "integer" : value.type_name();
}

}  // namespace seeit
