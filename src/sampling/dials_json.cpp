#include "sampling/dials_json.h"

#include <algorithm>
#include <set>

#include "sampling/dial_table.h"
#include "sampling/order.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxTextBytes = 256;

using Texts = std::vector<std::string>;
using Biases = std::map<TokenId, double>;

double read_number(const DialDefinition& dial, const Json& json) {
  const auto value = checked<double>(json, dial.name);
  const auto [min, max, above_min] = dial.limits;
  if (value >= min && value <= max && (value != min || !above_min)) return value;
  if (above_min) throw Error("{} must be above {} and at most {}, not {}.", dial.name, min, max, value);
  throw Error("{} must be at least {} and at most {}, not {}.", dial.name, min, max, value);
}

void read(const DialDefinition& dial, const Json& json, double& out) {
  out = read_number(dial, json);
}

void read(const DialDefinition& dial, const Json& json, int& out) {
  const double value = read_number(dial, json);
  out = static_cast<int>(value);
  if (out != value) throw Error("{} must be a whole number, not {}.", dial.name, value);
}

void read(const DialDefinition& dial, const Json& json, std::optional<int>& out) {
  read(dial, json, out.emplace());
}

void read(const DialDefinition& dial, const Json& json, std::string& out) {
  out = checked<std::string>(json, dial.name);
  if (static_cast<double>(out.size()) > dial.limits.max)
    throw Error("{} may hold at most {} bytes.", dial.name, dial.limits.max);
}

void read(const DialDefinition& dial, const Json& json, TokenIds& out) {
  out = checked<TokenIds>(json, dial.name);
}

void read(const DialDefinition& dial, const Json& json, Texts& out) {
  out = checked<Texts>(json, dial.name);
  const auto bad = [](const std::string& text) { return text.empty() || text.size() > kMaxTextBytes; };
  if (static_cast<double>(out.size()) > dial.limits.max || std::ranges::any_of(out, bad)) {
    throw Error("{} takes at most {} texts of 1 to {} bytes each.", dial.name, dial.limits.max,
                kMaxTextBytes);
  }
}

void read(const DialDefinition& dial, const Json& json, Biases& out) {
  if (!json.is_object()) throw Error("{} must map token ids to numbers, not {}.", dial.name, excerpt(json));
  for (const auto& [key, bias] : json.items()) {
    const Json id = Json::accept(key) && key.size() < 12 ? Json::parse(key) : Json(key);
    out[checked<TokenId>(id, "A token id in logit_bias")] = read_number(dial, bias);
  }
}

template <class T>
Json write(const T& value) {
  if constexpr (std::is_same_v<T, std::optional<int>>) {
    return or_null(value);
  } else if constexpr (std::is_same_v<T, Biases>) {
    Json object = Json::object();
    for (const auto& [id, bias] : value) object[std::to_string(id)] = bias;
    return object;
  } else {
    return value;
  }
}

}  // namespace

Dials read_dials(const Json& json) {
  if (!json.is_object() && !json.is_null())
    throw Error("The dials must be an object, not {}.", excerpt(json));
  Dials dials;
  for (const auto& item : json.items()) {
    const auto dial = std::ranges::find(dial_table(), item.key(), &DialDefinition::name);
    if (dial == dial_table().end()) throw Error("There is no dial named {}.", excerpt(item.key()));
    if (item.value().is_null()) continue;
    std::visit([&](auto member) { read(*dial, item.value(), dials.*member); }, dial->member);
  }
  active_stages(dials);  // Checks the order.
  if (dials.formats() > 1) throw Error("Give only one of schema, grammar, regex and choices.");
  return dials;
}

Json to_json(const Dials& dials) {
  Json json;
  for (const DialDefinition& dial : dial_table()) {
    json[dial.name] = std::visit([&](auto member) { return write(dials.*member); }, dial.member);
  }
  return json;
}

Json changed_dials(const Dials& dials) {
  static const Dials usual;
  Json json = Json::object();
  for (const DialDefinition& dial : dial_table()) {
    const auto add = [&](auto member) {
      if (dials.*member != usual.*member) json[dial.name] = write(dials.*member);
    };
    std::visit(add, dial.member);
  }
  return json;
}

void require_known_tokens(const Dials& dials, int vocabulary) {
  std::set<TokenId> ids(dials.banned_tokens.begin(), dials.banned_tokens.end());
  const bool bans_all = std::ssize(ids) == vocabulary;
  for (const auto& [id, bias] : dials.logit_bias) ids.insert(id);
  for (const TokenId id : ids) {
    if (id < 0 || id >= vocabulary)
      throw Error("There is no token {}: ids run from 0 to {}.", id, vocabulary - 1);
  }
  if (bans_all) throw EveryTokenBanned();
}

Json describe_dials() {
  // In the order of DialDefinition::Member.
  constexpr std::array kKinds = {"number", "whole", "whole", "text", "texts", "tokens", "biases"};
  Json json = {{"defaults", to_json(Dials{})}};
  for (const DialDefinition& dial : dial_table()) {
    json["dials"].push_back(
        {{"name", dial.name},
         {"kind", kKinds.at(dial.member.index())},
         {"label", dial.label},
         {"group", dial.group},
         {"stage", dial.stage},
         {"slider", {{"min", dial.slider.min}, {"max", dial.slider.max}, {"step", dial.slider.step}}},
         {"limits",
          {{"min", dial.limits.min}, {"max", dial.limits.max}, {"above_min", dial.limits.above_min}}},
         {"does", dial.does},
         {"too_much", dial.too_much}});
  }
  for (const Stage& stage : all_stages()) {
    json["stages"].push_back({{"name", stage.name},
                              {"label", stage.label},
                              {"cuts", stage.kind == Stage::Kind::kCut},
                              {"idle_when_greedy", stage.why_idle({.temperature = 0})},
                              {"idle_under_mirostat", stage.why_idle({.temperature = 1, .mirostat = 2})}});
  }
  for (const Order& order : all_orders()) {
    json["orders"].push_back({{"name", order.name}, {"label", order.label}, {"stages", order.stages}});
  }
  return json;
}

}  // namespace seeit
