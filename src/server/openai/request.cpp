#include "server/openai/request.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "book/imports/foreign_dials.h"
#include "inspect/scoring.h"
#include "sampling/dial_table.h"
#include "sampling/dials_json.h"
#include "sampling/order.h"
#include "server/openai/format_fields.h"

namespace seeit::openai {
namespace {

constexpr int kMaxChoices = 16;
constexpr int kMaxLogprobs = 20;
constexpr int kUsualCompletionTokens = 16;
constexpr std::size_t kMaxMessages = 20'000;
constexpr std::size_t kMaxFieldsNamed = 200;
constexpr double kBan = -100;
// The wall applies these itself, or could not relay what they would make the server send back.
constexpr std::array kNeverPassedOn = {"model",
                                       "messages",
                                       "prompt",
                                       "stream",
                                       "stream_options",
                                       "n",
                                       "best_of",
                                       "echo",
                                       "stop",
                                       "stopping_strings",
                                       "seed",
                                       "sampler_seed",
                                       "max_tokens",
                                       "max_completion_tokens",
                                       "max_new_tokens",
                                       "n_predict",
                                       "num_predict",
                                       "logprobs",
                                       "top_logprobs",
                                       "n_probs",
                                       "tools",
                                       "tool_choice",
                                       "parallel_tool_calls",
                                       "functions",
                                       "function_call",
                                       "modalities",
                                       "audio",
                                       "api_type",
                                       "api_server"};

// Read read() first.
class Reader {
 public:
  Reader(const Json& body, std::string_view text, Form form, const Engine& engine)
      : body_(body), text_(text), fields_(body, refusals_), engine_(engine), request_{.form = form} {}

  Request read() && {
    refuse_what_cannot_be_done();
    request_.chat() ? read_messages() : read_prompts();
    request_.prompt_ids.resize(request_.books.size());
    read_sampling();
    read_reply_form();
    if (!refusals_.unused.empty()) throw Error("{}", refusals_.unused.front());

    fields_.raw({"model"});
    if (engine_.info().abilities.passes_on) pass_on();
    for (const std::string& name : fields_.unread()) {
      if (!request_.passed_on.contains(name)) no_effect(name, "See It Think has nothing like it.");
    }
    for (const auto& [why, names] : no_effect_)
      request_.origin.no_effect.push_back({{names.begin(), names.end()}, why});
    return std::move(request_);
  }

 private:
  void no_effect(std::string_view field, std::string_view why) {
    std::set<std::string>& names = no_effect_[std::string(why)];
    if (names.size() < kMaxFieldsNamed) names.emplace(whole_characters(field, 60));
  }

  // An answer that ignored one of these would look right, and not be what was asked for.
  void refuse_what_cannot_be_done() const {
    const auto is_set = [&](const char* name) {
      const Json& value = member(body_, name);
      return !value.empty() && value != Json("") && value != false;
    };
    if (is_set("functions") && member(body_, "function_call") != "none")
      throw UnsupportedField("functions", R"(send them as "tools".)");
    if (is_set("tools") && !request_.chat())
      throw UnsupportedField("tools", "they go with /v1/chat/completions.");
    for (const Json& kind : member(body_, "modalities")) {
      if (kind != "text") throw UnsupportedField("modalities", "the model writes only text.");
    }
    if (is_set("audio")) throw UnsupportedField("audio", "the model writes only text.");
    if (const Json& best_of = member(body_, "best_of");
        best_of.is_number() && best_of > 1 && best_of != member(body_, "n"))
      throw UnsupportedField("best_of", R"(ask for several answers with "n", and choose among them.)");
    if (engine_.info().abilities.passes_on) return;

    for (const char* name : {"image_data", "images"}) {
      if (is_set(name)) throw UnsupportedField(name, "only text reaches the model.");
    }
    if (is_set("suffix")) throw UnsupportedField("suffix", "the model cannot fill in the middle of a text.");
    if (member(body_, "web_search_options").is_object())
      throw UnsupportedField("web_search_options", "the wall searches nothing.");
  }

  // A server that we know little of may have any sampler, so the client's fields go to it as they came.
  void pass_on() {
    const ModelInfo& info = engine_.info();
    ClientOrigin& origin = request_.origin;
    const Json sent_by_us = to_json(request_.dials);
    for (const auto& item : body_.items()) {
      const std::string& name = item.key();
      if (item.value().is_null() || std::ranges::count(kNeverPassedOn, name) > 0) continue;
      if (sent_by_us.contains(name) && name != "grammar" && !info.abilities.missing_dials.contains(name))
        continue;
      request_.passed_on[name] = item.value();
      if (origin.passed_on.size() < kMaxFieldsNamed)
        origin.passed_on.emplace_back(whole_characters(name, 60));
    }
    Dials sampling = request_.dials;
    sampling.order = usable_dials(sampling, info).order;
    origin.hides_funnel = active_stages(sampling) != active_stages(usable_dials(sampling, info));
  }

  static Book empty_book() {
    Book book;
    book.setup.send_notes = false;
    book.setup.from_client = true;
    return book;
  }

  static std::string content_of(const Json& message) {
    const Json& content = member(message, "content");
    if (!content.is_array()) return field<std::string>(message, "content", "");
    std::vector<std::string> texts;
    for (const Json& part : content) {
      if (!part.is_string() && !member(part, "text").is_string())
        throw UnsupportedField("messages",
                               fmt::format("a part of the type {} is in it, and only text reaches the model.",
                                           excerpt(member(part, "type"))));
      texts.push_back(part.is_string() ? part : part["text"]);
    }
    return fmt::format("{}", fmt::join(texts, "\n"));
  }

  static Insert read_message(const Json& message) {
    static const std::map<std::string, std::string> roles = {
        {"system", "system"}, {"developer", "system"}, {"user", "user"},
        {"tool", "tool"},     {"function", "user"},    {"assistant", "assistant"}};
    const auto role = roles.find(field<std::string>(message, "role"));
    if (role == roles.end()) throw Error("A message's role cannot be {}.", excerpt(message["role"]));
    Insert insert{.kind = role->second == "system" ? PartKind::kSystem : PartKind::kHistory,
                  .label = role->first,
                  .text = content_of(message),
                  .role = role->second,
                  .calls = role->second == "assistant" ? calls_in_message(message) : std::vector<ToolCall>(),
                  .call_id = field<std::string>(message, "tool_call_id", "")};
    // Templates have no place for a name.
    if (const auto name = field<std::string>(message, "name", ""); !name.empty() && insert.role != "tool")
      insert.text = fmt::format("{}: {}", name, insert.text);
    for (const char* name : {"function_call", "images", "audio"}) {
      if (!member(message, name).empty())
        throw UnsupportedField(
            "messages", fmt::format(R"(one of them has "{}", and only text reaches the model.)", name));
    }
    return insert;
  }

  void read_messages() {
    if (!engine_.info().chats)
      throw Error("{} is a base model, with no chat template. Use /v1/completions.", engine_.info().name);
    const Json& messages = fields_.raw({"messages"});
    if (!messages.is_array() || messages.size() > kMaxMessages)
      throw Error("\"messages\" must be a list of 1 to {} messages.", kMaxMessages);
    Book& book = request_.books.emplace_back(empty_book());
    std::vector<Insert>& inserts = book.setup.inserts;
    for (const Json& message : messages) inserts.push_back(read_message(message));
    if (inserts.size() > 1 && inserts.back().role == "assistant" && inserts.back().calls.empty() &&
        fields_.flag({"add_generation_prompt"}) != true) {
      book.setup[PartKind::kPrefill].text = std::move(inserts.back().text);
      inserts.pop_back();
    }
    const auto asked = std::find_if(inserts.rbegin(), inserts.rend(), [](const Insert& insert) {
      return insert.role == "user" || insert.role == "tool";
    });
    if (asked != inserts.rend()) asked->kind = PartKind::kMessage;
    book.question.text = (asked != inserts.rend() ? *asked : inserts.back()).text;
    fields_.raw({"continue_final_message"});
    read_tool_fields(fields_, text_, engine_, book.setup);
    if (const CallStyle* style = call_style_for(tools_in(book.setup), engine_))
      request_.call_trigger = style->trigger;
    book.question.thinking =
        engine_.info().thinks && field(fields_.raw({"chat_template_kwargs"}), "enable_thinking", false);
  }

  void read_prompts() {
    const Json& given = member(body_, "prompt") == Json("") ? body_["prompt"] : fields_.raw({"prompt"});
    const Json prompts =
        given.is_array() && !given.empty() && given[0].is_number() ? Json::array({given}) : given;
    if (prompts.is_null() || prompts.empty() || prompts.size() > kMaxChoices)
      throw Error("\"prompt\" must be a text or token ids, or a list of up to {} of those.", kMaxChoices);
    const bool as_ids = prompts.begin()->is_array();
    for (const Json& prompt : prompts) {
      const std::string text = as_ids ? read_ids(prompt) : checked<std::string>(prompt, "\"prompt\"");
      request_.books.emplace_back(empty_book()).question = {.text = text, .raw = true};
      if (!as_ids) request_.prompt_ids.push_back(text.empty() ? start_of_a_text() : TokenIds());
    }
  }

  // A model with no start token has seen each text begin after the end of another.
  TokenIds start_of_a_text() const {
    const Vocabulary& tokenizer = engine_.tokenizer();
    const ModelInfo& info = engine_.info();
    if (!tokenizer.start_tokens().empty() || !info.abilities.own_tokens) return {};
    if (const auto end_of_text = tokenizer.find("<|endoftext|>")) return {*end_of_text};
    return info.end_tokens.empty() ? TokenIds() : TokenIds{info.end_tokens.front()};
  }

  // Gives their text.
  std::string read_ids(const Json& prompt) {
    if (!engine_.info().abilities.whole_vocabulary)
      throw Error("\"prompt\" must be text: {} is sent no token ids.", engine_.info().abilities.label);
    const TokenIds& ids = request_.prompt_ids.emplace_back(checked<TokenIds>(prompt, "\"prompt\""));
    for (const TokenId id : ids) {
      if (id < 0 || id >= engine_.info().vocabulary) throw Error("The model has no token {}.", id);
    }
    return text_of(ids, engine_.tokenizer());
  }

  // As in llama-server, a text in place of an id stands for each of its tokens.
  std::vector<std::string> biased_ids(const Json& key, bool in_a_pair) const {
    if (!key.is_string()) return {dump(key)};
    const auto& text = key.get_ref<const std::string&>();
    if (!in_a_pair && text.find_first_not_of("-0123456789") == std::string::npos) return {text};
    const ByteRange all{0, text.size()};
    std::vector<std::string> ids;
    for (const TokenId id : engine_.tokenizer().encode(text, {&all, 1})) ids.push_back(std::to_string(id));
    return ids;
  }

  // As OpenAI's object, or as llama.cpp's pairs, in which false is a ban.
  void read_biases(Json& dials) {
    const Json& given = fields_.raw({"logit_bias"});
    for (const auto& item : given.items()) {
      const bool pair = given.is_array() && item.value().is_array() && item.value().size() == 2;
      if (!pair && !given.is_object())
        throw Error("logit_bias must map token ids to numbers, not {}.", excerpt(given));
      const Json& bias = pair ? item.value()[1] : item.value();
      for (const std::string& id : biased_ids(pair ? item.value()[0] : Json(item.key()), pair)) {
        Json& sum = dials["logit_bias"][id];
        const Json more = bias == false ? Json(10 * kBan) : bias;
        sum = sum.is_number() && more.is_number()
                  ? Json(std::max(10 * kBan, sum.get<double>() + more.get<double>()))
                  : more;
      }
    }
  }

  void read_sampling() {
    const ModelInfo& info = engine_.info();
    Json dials = changed_dials(
        read_foreign_dials(fields_, {.temperature = 1}, refusals_,
                           request_.form == Form::kLlama ? RangeOfZero::kOff : RangeOfZero::kWholeText));
    dials["max_tokens"] =
        fields_.whole({"max_completion_tokens", "max_tokens", "max_new_tokens", "n_predict"})
            .value_or(request_.form == Form::kText ? kUsualCompletionTokens : info.context);
    if (dials["max_tokens"] == -1) dials["max_tokens"] = info.context;
    // A request for the prompt's odds alone asks for no tokens.
    request_.writes =
        dials["max_tokens"] != 0 || request_.form != Form::kText || member(body_, "echo") != true;
    if (!request_.writes) dials["max_tokens"] = 1;
    dials["stop"] = checked<std::vector<std::string>>(stop_strings(), "stop");
    read_biases(dials);
    if (fields_.flag({"ignore_eos", "ban_eos_token"}) == true) dials["banned_tokens"] = info.end_tokens;
    // A server that takes fields unread gets a format in the client's own words.
    if (!info.abilities.passes_on) dials.update(read_format_fields(fields_, text_));
    request_.dials = read_dials(dials);
    require_format(request_.dials, info);
    if (const Json& seed = fields_.raw({"seed", "sampler_seed"}); !seed.is_null() && seed != -1)
      request_.seed = static_cast<std::uint32_t>(seed.is_number_integer()
                                                     ? seed.get<std::uint64_t>()
                                                     : fields_.whole({"seed", "sampler_seed"}).value_or(0));
    note_idle_dials();
  }

  Json stop_strings() {
    Json stops = Json::array();
    for (const Json& stop : fields_.raw({"stop", "stopping_strings"})) {
      if (!stop.is_null() && stop != Json("") && std::ranges::count(stops, stop) == 0) stops.push_back(stop);
    }
    return stops;
  }

  void note_idle_dials() {
    const Json changed = changed_dials(request_.dials);
    const auto& missing = engine_.info().abilities.missing_dials;
    for (const DialDefinition& dial : dial_table()) {
      if (!changed.contains(dial.name)) continue;
      const auto stage = std::ranges::find(all_stages(), dial.stage, &Stage::name);
      if (const auto lacking = missing.find(std::string(dial.name)); lacking != missing.end()) {
        if (!engine_.info().abilities.passes_on) no_effect(dial.name, lacking->second);
      } else if (stage != all_stages().end() && !stage->why_idle(request_.dials).empty()) {
        no_effect(dial.name, stage->why_idle(request_.dials));
      }
    }
  }

  void read_reply_form() {
    request_.stream = fields_.flag({"stream"}).value_or(false);
    request_.stream_usage = field(fields_.raw({"stream_options"}), "include_usage", false);
    request_.choices = fields_.whole({"n"}).value_or(1);
    if (request_.choices < 1 || request_.choices > kMaxChoices / std::ssize(request_.books))
      throw Error("\"n\" must give 1 to {} answers in all.", kMaxChoices);

    // A chat's "logprobs" is a flag, and a completion's is the number of guesses.
    const Json& logprobs = fields_.raw({"logprobs"});
    const auto top = fields_.whole({"top_logprobs"});
    if (logprobs == true) request_.logprobs = top.value_or(0);
    if (logprobs.is_number()) request_.logprobs = top ? top : fields_.whole({"logprobs"});
    if (const int count = request_.form == Form::kLlama ? fields_.whole({"n_probs"}).value_or(0) : 0;
        count > 0)
      request_.logprobs = std::min(count, kMaxLogprobs);
    if (top && !request_.logprobs) no_effect("top_logprobs", "It needs \"logprobs\": true.");
    if (request_.logprobs && (*request_.logprobs < 0 || *request_.logprobs > kMaxLogprobs))
      throw Error("top_logprobs must be from 0 to {}.", kMaxLogprobs);
    if (request_.logprobs && !engine_.info().abilities.odds) {
      request_.logprobs.reset();
      no_effect("logprobs", "This engine reports no odds.");
    }
    request_.echo = !request_.chat() && fields_.flag({"echo"}).value_or(false);
    if (!request_.writes && !request_.logprobs) throw Error(R"("max_tokens": 0 needs "logprobs".)");
    if (request_.scores_prompt()) require_text_odds(engine_);
  }

  const Json& body_;
  std::string_view text_;
  Report refusals_;
  Loose fields_;
  const Engine& engine_;
  Request request_;
  std::map<std::string, std::set<std::string>> no_effect_;
};

}  // namespace

Request read_request(std::string_view text, Form form, const Engine& engine) {
  const Json body = parse_foreign_json(text, "The request");
  if (!body.is_object()) throw Error("The request must be a JSON object, not {}.", excerpt(body));
  return Reader(body, text, form, engine).read();
}

}  // namespace seeit::openai
