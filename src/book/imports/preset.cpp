#include "book/imports/preset.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "book/imports/foreign_dials.h"
#include "book/imports/lorebook.h"
#include "conversation/setup.h"
#include "sampling/dial_table.h"
#include "sampling/dials_json.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr int kLiveOrder = 100'001;
constexpr std::size_t kMaxPrompts = 2000;
constexpr std::array kUsualOrder = {
    "main",     "worldInfoBefore", "personaDescription", "charDescription", "charPersonality",
    "scenario", "worldInfoAfter",  "dialogueExamples",   "chatHistory",     "jailbreak"};

// Gives the ids of the prompts that are switched on, in order, or nothing if the preset has no order.
std::optional<std::vector<std::string>> live_order(const Json& orders, Report& report) {
  const Json* live = nullptr;
  for (const Json& order : orders) {
    if (!member(order, "order").is_array()) continue;
    if (live == nullptr || Loose(order, report).whole({"character_id"}) == kLiveOrder) live = &order["order"];
  }
  if (live == nullptr) return std::nullopt;
  std::vector<std::string> ids;
  for (const Json& item : *live) {
    Loose fields(item, report);
    if (fields.flag({"enabled"}).value_or(true)) ids.push_back(fields.text({"identifier"}));
  }
  return ids;
}

Prompts read_prompts(Loose& fields, Report& report) {
  Prompts prompts;
  std::map<std::string, PromptStep> known;
  for (const PromptStep& step : prompts.steps) known[step.id] = step;
  if (fields.raw({"prompts"}).size() > kMaxPrompts)
    throw Error("A preset may have at most {} prompts.", kMaxPrompts);
  for (const Json& item : fields.raw({"prompts"})) {
    Loose prompt(item, report);
    PromptStep step{prompt.text({"identifier"}), prompt.text({"name", "identifier"}),
                    std::string(trim(prompt.text({"content"}))), role_in(prompt)};
    if (prompt.whole({"injection_position"}) == 1)
      step.depth = std::max(0, prompt.whole({"injection_depth"}).value_or(4));
    step.triggers = read_triggers(prompt.texts({"injection_trigger"}), report);
    step.forbids_overrides = prompt.flag({"forbid_overrides"}).value_or(false);
    if (prompt.flag({"marker"}).value_or(false) && !known.contains(step.id))
      report.leave(fmt::format("The marker {}, which is not known", excerpt(step.id)));
    known[step.id] = std::move(step);
  }

  prompts.steps.clear();
  for (const std::string& id :
       live_order(fields.raw({"prompt_order"}), report)
           .value_or(std::vector<std::string>(kUsualOrder.begin(), kUsualOrder.end()))) {
    auto step = known.extract(id);
    if (!step) continue;
    if (!step.mapped().text.empty()) report.use(fmt::format("The prompt “{}”", step.mapped().name));
    prompts.steps.push_back(std::move(step.mapped()));
  }
  for (const auto& [id, step] : known) {
    if (!step.text.empty()) report.leave(fmt::format("The prompt “{}”, which is switched off", step.name));
  }
  report.use("The order of the book's parts");
  for (const auto& [name, format] : {std::pair("personality_format", &prompts.personality_format),
                                     {"scenario_format", &prompts.scenario_format},
                                     {"wi_format", &prompts.lore_format},
                                     {"new_example_chat_prompt", &prompts.examples_heading}}) {
    if (std::string text = fields.text({name}); !text.empty()) *format = std::move(text);
  }
  return prompts;
}

bool is_secret(const std::string& name) {
  static const Regex secret(
      "(?i)password|secret|api_?key|authorization|headers|include_body|proxy|url|access_token");
  return !secret.matches(name).empty();
}

}  // namespace

Prompts::Prompts() {
  for (const char* id : kUsualOrder) steps.push_back({id});
}

bool is_preset(const Json& json) {
  return std::ranges::any_of(std::array{"temp", "temperature", "top_p", "top_k", "min_p", "rep_pen",
                                        "repetition_penalty", "prompts", "prompt_order", "sampler_order"},
                             [&](const char* name) { return json.contains(name); });
}

ForeignPreset read_foreign_preset(const Json& json, Report& report) {
  Loose fields(json, report);
  ForeignPreset preset{.dials = read_foreign_dials(fields, {.temperature = 1}, report)};
  // NovelAI's presets use "max_length" for the answer, and the others for the context.
  const bool novel_ai = json.contains("max_context") && json.contains("tail_free_sampling");
  if (const int length =
          fields.whole({"openai_max_tokens", "genamt", "amount_gen", novel_ai ? "max_length" : "genamt"})
              .value_or(0);
      length > 0)
    preset.dials.max_tokens = length;
  Json changed = changed_dials(preset.dials);
  changed["temperature"] = preset.dials.temperature;
  for (const DialDefinition& dial : dial_table()) {
    if (changed.contains(dial.name) && dial.name != "samplers")
      report.use(fmt::format("{} {}", dial.label, excerpt(changed[dial.name])));
  }
  if (const int context =
          fields.whole({"openai_max_context", novel_ai ? "max_context" : "max_length"}).value_or(0);
      context >= Setup::kMinContext) {
    preset.context = std::min(context, Setup::kMaxContext);
    report.use(fmt::format("A context of {}", *preset.context));
  }
  if ((preset.dials.repeat_penalty != 1 && fields.number({"rep_pen_range"}) == 0) ||
      (preset.dials.dry_multiplier != 0 && fields.number({"dry_penalty_last_n"}) == 0))
    report.use("A penalty's range of 0, as the whole text. On llama.cpp it switches that penalty off");
  if (!fields.raw({"prompts", "prompt_order"}).is_null()) preset.prompts = read_prompts(fields, report);

  fields.raw({"name"});
  std::vector<std::string> others = fields.unread();
  std::erase_if(others, [&](const std::string& name) { return json[name] == false || json[name] == 0; });
  if (!others.empty())
    report.leave(fmt::format("Settings that have no dial here: {}", fmt::join(others, ", ")));
  return preset;
}

bool is_master_export(const Json& json) {
  return std::ranges::any_of(std::array{"preset", "instruct", "context", "sysprompt"},
                             [&](const char* name) { return member(json, name).is_object(); });
}

ForeignPreset read_master_export(const Json& json, Report& report) {
  Loose sections(json, report);
  const Json& samplers = sections.raw({"preset"});
  if (!is_preset(samplers)) {
    throw Error(
        "This master export holds no sampler preset. Export it again with the text completion preset "
        "ticked.");
  }
  ForeignPreset preset = read_foreign_preset(samplers, report);
  if (std::string text = Loose(sections.raw({"sysprompt"}), report).text({"content"}); !trim(text).empty()) {
    PromptStep& main = preset.prompts.emplace().steps.front();
    main.name = "The preset's system prompt";
    main.text = std::move(text);
    report.use("The system prompt");
  }
  if (const auto others = sections.unread(); !others.empty())
    report.leave(fmt::format("Templates, since the model's own is used: {}", fmt::join(others, ", ")));
  return preset;
}

bool remove_secrets(Json& json, Report& report) {
  if (!json.is_structured()) return false;
  bool found = false;
  for (auto item = json.begin(); item != json.end();) {
    const bool holds_text =
        item->is_structured() ? !item->empty() : !item->is_null() && !item->is_boolean() && *item != Json("");
    if (json.is_object() && holds_text && is_secret(item.key())) {
      report.leave(fmt::format("\"{}\" may hold a secret, so it was not stored", item.key()));
      item = json.erase(item);
      found = true;
    } else {
      found |= remove_secrets(*item++, report);
    }
  }
  return found;
}

}  // namespace seeit
