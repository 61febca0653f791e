#include "book/imports/other_cards.h"

#include "book/imports/loose.h"
#include "book/imports/yaml_fields.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxYamlBytes = std::size_t{1} << 20;

// Backyard writes {character} and {user}, and puts a # before a speaker.
std::string with_our_macros(const Json& object, const char* name) {
  static const Regex macro(R"((?i)\{\{[^{}]*\}\}|#\{(?:character|user)\}(?=:)|\{(?:character|user)\})");
  Report unheard;
  std::string text;
  macro.split(Loose(object, unheard).text({name}), [&](std::string_view piece, bool matched) {
    const bool is_macro = matched && !piece.starts_with("{{");
    text += !is_macro ? piece : fold_case(piece).ends_with("user}") ? "{{user}}" : "{{char}}";
  });
  return text;
}

}  // namespace

bool is_yaml_card(std::string_view text) {
  static const Regex name(R"((?m)^(?:name|char_name)[ \t]*:)");
  const std::string_view start = trim(text).substr(0, 1);
  return start != "{" && start != "[" && !name.matches(show_bytes(text.substr(0, kMaxYamlBytes))).empty();
}

Json translate_yaml_card(std::string_view text) {
  if (text.size() > kMaxYamlBytes) throw Error("A card in YAML may be at most {} MiB.", kMaxYamlBytes >> 20);
  require_utf8(text, "The file");
  Json card = {{"personality", ""}};
  for (const auto& [name, value] : yaml_fields(text))
    card[name == "context" ? "description" : name == "greeting" ? "first_mes" : name] = value;
  return card;
}

Json translate_backyard_card(const Json& character, const Json& scenarios) {
  const Json first = scenarios.empty() ? Json() : scenarios.front();
  Json card = {{"name", member(character, character.contains("name") ? "name" : "displayName")},
               {"description", with_our_macros(character, "persona")},
               {"scenario", with_our_macros(first, "narrative")},
               {"system_prompt", with_our_macros(first, "formattingInstructions")}};
  std::string examples;
  for (const Json& example : member(first, "exampleMessages"))
    examples += fmt::format("<START>\n{}\n", with_our_macros(example, "text"));
  card["mes_example"] = examples;
  for (const Json& scenario : scenarios) {
    for (const Json& message : member(scenario, "firstMessages"))
      card["alternate_greetings"].push_back(with_our_macros(message, "text"));
    // The import's report names a field that a card does not have.
    if (!member(scenario, "messages").empty()) card["saved chats"] = true;
  }
  for (const Json& item : member(character, "loreItems")) {
    Json& entries = card["character_book"]["entries"];
    entries.push_back({{"keys", with_our_macros(item, "key")},
                       {"content", with_our_macros(item, "value")},
                       {"insertion_order", entries.size()}});
  }
  return card;
}

}  // namespace seeit
