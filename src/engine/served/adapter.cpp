#include "engine/served/adapter.h"

#include <fmt/ranges.h>

#include <cmath>
#include <sstream>

#include "sampling/dial_table.h"
#include "text/tool_messages.h"

namespace seeit {
namespace {

constexpr double kUnknownLogprob = -9999;
constexpr double kLeastTopP = 1e-6;
constexpr std::size_t kMostModelsNamed = 12;

bool is_lossy(std::string_view text) {
  return text.find("\uFFFD") != std::string_view::npos;
}

News::Heard hear_entry(const HeardVocabulary& vocabulary, const Json& entry, std::string_view text,
                       bool reasoning) {
  News::Heard heard{.id = vocabulary.own_id(text, reasoning), .p = odds_from(member(entry, "logprob"))};
  bool pick_listed = false;
  for (const Json& guess : member(entry, "top_logprobs")) {
    const auto spelt = field<std::string>(guess, "token", "");
    const bool is_pick = !pick_listed && member(guess, "token") == member(entry, "token") &&
                         member(guess, "logprob") == member(entry, "logprob");
    pick_listed = pick_listed || is_pick;
    TokenId id = heard.id;
    const auto taken = [&] { return id == heard.id || std::ranges::count(heard.top, id, &Guess::id) > 0; };
    for (int nth = 0; !is_pick && taken(); ++nth)
      id = vocabulary.own_id(is_lossy(spelt) ? "" : spelt, reasoning, nth);
    heard.top.push_back({.id = id, .p = odds_from(member(guess, "logprob"))});
  }
  return heard;
}

}  // namespace

double top_p_above_zero(const Dials& dials) {
  return std::max(dials.top_p, kLeastTopP);
}

double odds_from(const Json& logprob) {
  if (!logprob.is_number() || logprob.get<double>() <= kUnknownLogprob) return kUnknown;
  return std::min(1.0, std::exp(logprob.get<double>()));
}

// The chunk's own text is trusted, because a token's text is garbled where it is only part of a character.
void hear_text(const HeardVocabulary& vocabulary, const std::string& text, const Json& entries,
               bool reasoning, News& news) {
  if (!entries.is_array() || entries.empty()) {
    if (!text.empty()) news.tokens.push_back({.id = vocabulary.own_id(text, reasoning)});
    return;
  }
  std::string_view rest = text;
  for (const Json& entry : entries) {
    const auto spelt = field<std::string>(entry, "token", "");
    const bool left_out = !spelt.empty() && !is_lossy(spelt) && rest.find(spelt) == std::string_view::npos;
    const bool last = &entry == &entries.back();
    if (left_out && (!last || rest.empty())) {
      // This is a tag or an end token, which the server keeps out of the text.
      News::Heard& marker = news.tokens.emplace_back(hear_entry(vocabulary, entry, spelt, reasoning));
      if (spelt.starts_with('<')) vocabulary.hear(marker.id, spelt, true);
      continue;
    }
    const std::size_t length = last ? rest.size() : rest.starts_with(spelt) ? spelt.size() : 0;
    news.tokens.push_back(hear_entry(vocabulary, entry, rest.substr(0, length), reasoning));
    rest.remove_prefix(length);
  }
}

std::string start_of_call(const Json& name) {
  return fmt::format(R"(<tool_call>{}{{"name": {}, "arguments": )", "\n", dump(name));
}

std::string end_of_call() {
  return std::string(tagged_json_style().closes);
}

Json Adapter::chat_fields(const TemplateInput& input) {
  OrderedJson messages = input.messages;
  write_arguments_as_text(messages);
  Json fields = {{"messages", verbatim(dump_ordered(messages))},
                 {"chat_template_kwargs", thinking_switches(input.thinking)}};
  if (!input.tools.is_null()) fields["tools"] = verbatim(dump_ordered(input.tools));
  return fields;
}

void Adapter::has_only_dials(std::initializer_list<std::string_view> names) {
  for (const DialDefinition& dial : dial_table()) {
    if (dial.name == "max_tokens" || dial.name == "stop" || std::ranges::count(names, dial.name) > 0)
      continue;
    info.abilities.missing_dials[std::string(dial.name)] =
        dial.group == "Order" ? fmt::format("{} runs its dials in an order of its own.", info.abilities.label)
                              : fmt::format("{} has no such dial.", info.abilities.label);
  }
}

void Adapter::use_template(ChatTemplate::Writer write) {
  try {
    info.thinks = write({.thinking = true}) != write({.thinking = false});
  } catch (const EngineAway&) {
    throw;
  } catch (const Error&) {
    return;  // The server has no template, so this is a base model.
  }
  info.chats = true;
  chat_template = std::make_unique<ChatTemplate>(std::move(write));
}

const Json& choose_model(const EngineAddress& address, const Json& list, const char* name_field) {
  const std::string& wanted = address.model;
  std::vector<std::string> names;
  for (const Json& model : list) {
    const auto name = field<std::string>(model, name_field);
    if (name == wanted || name == wanted + ":latest" || member(model, "root") == wanted) return model;
    if (names.size() < kMostModelsNamed) names.push_back(name);
  }
  // A server may know its one model by another name than the hub does.
  if (list.size() == 1 && (wanted.empty() || wanted.find('/') != std::string::npos)) return list[0];
  const std::string where = address.url.origin();
  if (names.empty()) throw Error("The engine at {} has no model. Load or pull one there.", where);
  throw Error("{} The engine at {} has {}.",
              wanted.empty() ? "Name the model." : fmt::format("There is no model {}.", excerpt(wanted)),
              where, fmt::join(names, ", "));
}

std::vector<EngineReading> Adapter::prometheus(
    const std::string& path, std::initializer_list<std::pair<const char*, EngineReading>> wanted) const {
  std::map<std::string, double> sums;
  std::istringstream lines(connection.get_text(path).value_or(""));
  for (std::string line; std::getline(lines, line);) {
    const std::size_t labels_end = line.rfind('}');
    const std::size_t value = line.find(' ', labels_end == std::string::npos ? 0 : labels_end);
    if (value != std::string::npos)
      sums[line.substr(0, line.find_first_of("{ "))] += std::strtod(&line[value], nullptr);
  }
  std::vector<EngineReading> readings;
  for (const auto& [name, reading] : wanted) {
    if (!sums.contains(name)) continue;
    readings.push_back(reading);
    readings.back().value = sums[name];
  }
  return readings;
}

}  // namespace seeit
