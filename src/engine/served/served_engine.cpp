#include "engine/served/served_engine.h"

#include "engine/served/generation.h"
#include "engine/served/launch.h"
#include "engine/served/served_format.h"
#include "engine/served/served_reader.h"
#include "hub/model_facts.h"
#include "support/crypto.h"

namespace seeit {
namespace {

// A stand-in tokenizer may count too few tokens, so some of the context is held back as a margin.
constexpr double kShareOfContextTrusted = 0.8;

// A server's weights are out of reach, so what the server says about them has to stand for them.
std::string fingerprint_by_description(const ModelInfo& info) {
  return sha1_hex(fmt::format("{} {} {} {}", info.name, info.hub_id, info.served_from, info.weight_count));
}

class Server : public EngineServer {
 public:
  Server(const Connection& connection, Launch& launch, Adapter& adapter)
      : connection_(connection), launch_(launch), adapter_(adapter) {}

  Place place() const override {
    const Url& url = connection_.address().url;
    return {url.authority(), url.port, is_loopback(url.host)};
  }
  std::vector<EngineReading> readings() const override { return adapter_.readings(); }
  void require_alive() const override { connection_.get_text("/v1/models"); }
  bool can_release() const override { return launch_.can_stop(); }
  void release() override { launch_.stop(); }

  void remember(const Answer& answer) override {
    const auto hear = [&](const Guess& guess) { adapter_.vocabulary().hear_label(guess.id, guess.label); };
    for (const auto& token : answer.tokens) {
      hear(*token);
      std::ranges::for_each(token->top, hear);
      std::ranges::for_each(token->more, hear);
    }
  }

 private:
  const Connection& connection_;
  Launch& launch_;
  Adapter& adapter_;
};

class ServedEngine : public Engine {
 public:
  ServedEngine(const EngineAddress& address, const Progress& progress)
      : connection_(address), adapter_(launch_.connect(progress)) {
    ModelInfo& info = adapter_->info;
    info.fingerprint = address.fingerprint.value_or(fingerprint_by_description(info));
    if (!address.name.empty()) info.name = address.name;
    info.precision = "served";
    info.context = std::min(info.context, address.context.value_or(info.context));
    info.abilities.lists_end_tokens = false;
    info.abilities.own_sampler = true;
    info.abilities.whole_vocabulary = false;
    info.abilities.costs_requests = true;
    if (!info.abilities.own_tokens) info.context = static_cast<int>(kShareOfContextTrusted * info.context);
    if (info.vocabulary == 0 || info.weight_count == 0)
      add_facts_from_hub(address.model.empty() ? info.hub_id : address.model);
    progress.report(Progress::Step::kWarmingUp, info.name, 0, 0);
    try_it_out(progress);
    adapter_->look_for_scores(progress);
  }

  ~ServedEngine() override {
    Lock lock(traffic_->mutex);
    traffic_->closing = true;
    traffic_->changed.notify_all();
    while (traffic_->answers > 0) traffic_->changed.wait(lock);
  }

  const ModelInfo& info() const override { return adapter_->info; }
  const Vocabulary& tokenizer() const override { return adapter_->vocabulary(); }
  const ChatTemplate* chat_template() const override { return adapter_->chat_template.get(); }

  std::shared_ptr<Control> generate(Request request, Listener listener) override {
    if (request.prompt.empty()) throw Error("The prompt is empty. Give the model some text to start from.");
    require_editable(*this, request.edits);
    const bool starts_midway = !request.written.empty() || !request.forced.empty();
    if (!info().abilities.goes_on && starts_midway && !request.ends_after_forced)
      throw Error("{} cannot go on from the middle of an answer. Ask again instead.", info().abilities.label);
    require_format(request.dials, info());
    request.dials = usable_dials(std::move(request.dials), info());
    require_served_format(request, *adapter_);
    const auto generation =
        std::make_shared<ServedGeneration>(*adapter_, traffic_, std::move(request), std::move(listener));
    generation->start();
    return generation;
  }

  Task<std::vector<Readout>> read(std::vector<Reading> batch) override {
    return reader_.read(std::move(batch));
  }

  EngineServer* server() const override { return server_.get(); }

 private:
  void add_facts_from_hub(const std::string& id) {
    ModelInfo& info = adapter_->info;
    try {
      if (id.find('/') == std::string::npos) return;
      const ModelFacts facts = model_facts(id);
      if (info.vocabulary == 0) info.vocabulary = facts.vocabulary;
      if (info.weight_count == 0) info.weight_count = facts.weights;
    } catch (const Error&) {
      return;  // These facts are only for show, so the engine works without them.
    }
  }

  // Gives whether guesses came with the tokens, if any did.
  bool try_a_trip(const TokenIds& prompt) const {
    const auto [path, body] =
        adapter_->request({.tokens = prompt, .dials = usable_dials({.max_tokens = 2}, info())});
    bool odds = true;
    bool ended = false;
    int heard = 0;
    const auto take = [&](const Json& chunk) {
      const News news = adapter_->read(chunk, heard);
      if (!news.tokens.empty()) odds = !news.tokens.back().top.empty();
      heard += static_cast<int>(news.tokens.size());
      ended = ended || news.stop.has_value();
      return !news.tokens.empty();
    };
    connection_.stream(path, body, take, [&] { return heard <= 2; });
    if (!ended && heard == 0) throw Error("The engine's reply held no answer.");
    return odds;
  }

  // Servers differ in which fields they refuse, and some say nothing of the odds that they leave out.
  void try_it_out(const Progress& progress) {
    const TokenIds hello = info().chats
                               ? chat_template()->render({{{"user", "Count to ten."}}}, tokenizer()).ids
                               : tokenizer().encode("One, two,");
    bool& odds = adapter_->info.abilities.odds;
    std::optional<Error> first_refusal;
    std::string why_no_odds;
    while (true) {
      try {
        odds = try_a_trip(hello) && odds;
        if (!why_no_odds.empty()) progress.notice(fmt::format("The guesses are off. {}", why_no_odds));
        return;
      } catch (const EngineAway&) {
        throw;  // This says nothing of what the server can do.
      } catch (const Error& refusal) {
        first_refusal = first_refusal.value_or(refusal);
        if (!adapter_->ask_otherwise(refusal.what())) throw Error(*first_refusal);
        if (!odds && why_no_odds.empty()) why_no_odds = refusal.what();
      }
    }
  }

  Connection connection_;
  Launch launch_{connection_};
  std::unique_ptr<Adapter> adapter_;
  std::unique_ptr<Server> server_ = std::make_unique<Server>(connection_, launch_, *adapter_);
  std::shared_ptr<Traffic> traffic_ = std::make_shared<Traffic>();
  ServedReader reader_{*this, *adapter_, *traffic_};
};

}  // namespace

std::unique_ptr<Engine> connect_served_engine(const EngineAddress& address, const Progress& progress) {
  return std::make_unique<ServedEngine>(address, progress);
}

}  // namespace seeit
