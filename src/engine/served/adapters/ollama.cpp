#include "engine/served/adapter.h"
#include "engine/served/stand_in_text.h"
#include "text/unicode.h"

namespace seeit {
namespace {

// Ollama sets memory aside for the whole context, and loads the model again whenever its size changes.
constexpr int kOllamasUsualContext = 8192;
constexpr int kUsualPenaltyRange = 64;
constexpr std::size_t kMostEqualTokens = 30;

class Ollama : public Adapter {
 public:
  Ollama(const Connection& to, const Json& tags) : Adapter(to) {
    const Json& model = choose_model(to.address(), list_field(tags, "models"), "name");
    model_ = field<std::string>(model, "name");
    const Json shown = connection.post("/api/show", {{"model", model_}});
    const Json& facts = member(shown, "model_info");
    const auto family = field<std::string>(facts, "general.architecture", "");
    const int longest = field(facts, family + ".context_length", kOllamasUsualContext);
    context_ = std::min(connection.address().context.value_or(kOllamasUsualContext), longest);
    has_typical_p_ = field<std::string>(shown, "parameters", "").find("typical_p") != std::string::npos;
    const auto can = field<std::vector<std::string>>(shown, "capabilities", {});
    // Ollama has two runners, which apply the dials in different orders, and does not say which one it uses.
    info = {.name = model_,
            .revision = "Ollama " + field<std::string>(model, "digest", ""),
            .architecture = family,
            .weight_count = field<std::uint64_t>(facts, "general.parameter_count", 0),
            .weight_bytes = field<std::uint64_t>(model, "size", 0),
            .vocabulary = field(facts, family + ".vocab_size", 0),
            .context = context_,
            .chats = true,
            .thinks = std::ranges::count(can, "thinking") > 0,
            .abilities = {
                .engine = "ollama", .label = "Ollama", .orders = {"ollama", "wall"}, .own_tokens = false}};
    has_only_dials({"temperature", "top_k", "top_p", "min_p", "repeat_penalty", "repeat_last_n",
                    "frequency_penalty", "presence_penalty", "schema"});
    chat_template = StandInText::chat_template();
  }

  const HeardVocabulary& vocabulary() const override { return text_; }

  std::pair<std::string, Json> request(const Trip& trip) const override {
    const Dials& dials = trip.dials;
    Json body = {{"model", model_},
                 {"stream", true},
                 {"logprobs", true},
                 {"top_logprobs", kGuessesAskedFor},
                 {"truncate", false},  // Otherwise Ollama cuts a long book without saying so.
                 {"shift", false},
                 {"keep_alive", "4h"},  // The model must stay loaded through the long gaps in a talk.
                 {"options",
                  {{"num_ctx", context_},
                   {"num_predict", dials.max_tokens},
                   {"seed", trip.seed % INT32_MAX},
                   {"temperature", dials.temperature},
                   {"top_k", dials.top_k},
                   {"top_p", dials.top_p},
                   {"min_p", dials.min_p},
                   {"repeat_penalty", dials.repeat_penalty},
                   {"repeat_last_n", range_for_the_engine(dials.repeat_last_n.value_or(kUsualPenaltyRange))},
                   {"frequency_penalty", dials.frequency_penalty},
                   {"presence_penalty", dials.presence_penalty}}}};
    // Newer versions refuse this option, so it is only sent to switch off what the Modelfile switches on.
    if (has_typical_p_) body["options"]["typical_p"] = 1;
    if (!dials.schema.empty()) body["format"] = verbatim(dials.schema);
    offer_tools(trip.tools, body);
    const StandInText::Messages messages = text_.read_back(trip.tokens);
    if (messages.list.empty()) {
      body.update({{"prompt", messages.raw}, {"raw", true}});
      return {"/api/generate", body};
    }
    body["messages"] = verbatim(dump_ordered(messages.list));
    body["think"] = messages.thinking && info.thinks && !trip.done_reasoning;
    return {"/api/chat", body};
  }

  News read(const Json& chunk, int) const override {
    News news{.prompt_tokens = optional_field<int>(chunk, "prompt_eval_count")};
    const Json& message = member(chunk, "message");
    const auto reasoning = field<std::string>(message, "thinking", "");
    const auto text = field(message, "content", field<std::string>(chunk, "response", ""));
    const Json& entries = member(chunk, "logprobs");
    if (!reasoning.empty()) hear_text(text_, reasoning, text.empty() ? entries : Json(), true, news);
    if (reasoning.empty() || !text.empty()) hear_text(text_, text, entries, false, news);
    for (const Json& call : member(message, "tool_calls")) {
      const Json& function = member(call, "function");
      hear_text(text_,
                start_of_call(member(function, "name")) + dump(member(function, "arguments")) + end_of_call(),
                {}, false, news);
    }
    if (field(chunk, "done", false))
      news.stop = member(chunk, "done_reason") == "length" ? Stop::kLength : Stop::kEnd;
    return news;
  }

  // Ollama compares tokens without their spaces.
  std::optional<std::string> why_cut(std::span<const TokenId> reply) const override {
    const auto is_as_the_last = [&](TokenId id) {
      return trim(text_.bytes(id)) == trim(text_.bytes(reply.back()));
    };
    if (reply.size() < kMostEqualTokens || !std::ranges::all_of(reply.last(kMostEqualTokens), is_as_the_last))
      return std::nullopt;
    return fmt::format("Ollama ends an answer once a token has come {} times in a row.", kMostEqualTokens);
  }

  std::vector<EngineReading> readings() const override {
    double memory = 0;
    double on_gpu = 0;
    const Json loaded = connection.get("/api/ps");
    for (const Json& model : member(loaded, "models")) {
      memory += field(model, "size", 0.0);
      on_gpu += field(model, "size_vram", 0.0);
    }
    return {{"Models in memory", EngineReading::Kind::kBytes, memory},
            {"Of that, on the GPU", EngineReading::Kind::kBytes, on_gpu}};
  }

 private:
  static void offer_tools(const ToolOffer& tools, Json& body) {
    if (tools.list.empty() || tools.use.choice == ToolUse::Choice::kNone) return;
    if (tools.use != ToolUse()) throw Error("Ollama cannot be made to call a tool, or to call only one.");
    body["tools"] = verbatim(dump_ordered(read_tools(tools.list)));
  }

  std::string model_;
  int context_ = 0;
  bool has_typical_p_ = false;
  StandInText text_;
};

}  // namespace

std::unique_ptr<Adapter> adapt_ollama(const Connection& connection, const Json& tags) {
  return std::make_unique<Ollama>(connection, tags);
}

}  // namespace seeit
