#include "format/rules.h"

#include "format/grammar.h"
#include "format/schema.h"

namespace seeit {
namespace {

OrderedJson one_of(OrderedJson rules) {
  return {{"type", "or"}, {"elements", std::move(rules)}};
}

OrderedJson sound(OrderedJson rule, std::string_view text, std::string_view what) {
  if (nests_too_deep(text)) throw Error("{} nests deeper than {} brackets.", what, kMaxBrackets);
  try {
    require_sound_rules(rules_of(rule));
  } catch (const Error& refusal) {
    throw Error("{} cannot be used: {}.", what, refusal.what());
  }
  return rule;
}

OrderedJson format_rule(const Dials& dials) {
  if (!dials.schema.empty())
    return schema_rule(enforceable_schema(parse_ordered_json(dials.schema, "The schema"), "The schema"));
  if (!dials.grammar.empty())
    return sound({{"type", "grammar"}, {"grammar", dials.grammar}}, dials.grammar, "The grammar");
  if (!dials.regex.empty())
    return sound({{"type", "regex"}, {"pattern", dials.regex}}, dials.regex, "The regular expression");
  OrderedJson choices;
  for (const std::string& choice : dials.choices)
    choices.push_back({{"type", "const_string"}, {"value", choice}});
  return one_of(std::move(choices));
}

}  // namespace

std::string rules_for(const Dials& dials, const ToolOffer& offer, const CallStyle* style) {
  using enum ToolUse::Choice;
  if (style == nullptr) return rules_of(format_rule(dials));
  const OrderedJson free_text = {{"type", "any_text"}, {"excludes", OrderedJson::array({style->trigger})}};
  const OrderedJson words = dials.has_format() ? format_rule(dials) : free_text;
  if (offer.use.choice == kNone) return rules_of(words);
  const OrderedJson calls = calls_rule(offer, *style);
  const OrderedJson after_words = {{"type", "sequence"},
                                   {"elements", OrderedJson::array({free_text, calls})}};
  const std::string rules =
      rules_of(offer.use.choice == kRequired
                   ? calls
                   : one_of(OrderedJson::array({words, dials.has_format() ? calls : after_words})));
  try {
    require_sound_rules(rules);
  } catch (const Error& refusal) {
    throw Error("The tools' schemas cannot be enforced in this model's way of writing calls: {}.",
                refusal.what());
  }
  return rules;
}

std::string choices_as_gbnf(const std::vector<std::string>& choices) {
  std::string grammar = "root ::=";
  for (const std::string& choice : choices)
    grammar += fmt::format("{} {}", &choice == choices.data() ? "" : " |", dump(choice));
  return grammar;
}

}  // namespace seeit
