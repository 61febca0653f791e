// The input is an engine's whole reply. A mock on loopback gives it as each of the four kinds would.
#include <thread>

#include "engine/complete.h"
#include "engine/served/served_engine.h"
#include "fuzz/target.h"
#include "server/http_server.h"

namespace seeit::fuzz {
namespace {

constexpr std::array kKinds = {"openai", "ollama", "llama", "vllm"};

const std::map<std::string, std::string> kReplies = {
    {"/openai/v1/models", R"({"data":[{"id":"m"}]})"},
    {"/ollama/api/version", R"({"version":"1"})"},
    {"/ollama/api/tags", R"({"models":[{"name":"m"}]})"},
    {"/ollama/api/show", "{}"},
    {"/llama/v1/models", R"({"data":[{"id":"m","meta":{"n_vocab":100}}]})"},
    {"/llama/props", R"({"default_generation_settings":{"n_ctx":4096}})"},
    {"/llama/tokenize", R"({"tokens":[{"id":1,"piece":"a"}]})"},
    {"/llama/detokenize", R"({"content":"<|end|>"})"},
    {"/vllm/v1/models", R"({"data":[{"id":"m","owned_by":"vllm","max_model_len":4096}]})"},
    {"/vllm/tokenize", R"({"tokens":[1],"token_strs":["a"]})"},
    {"/vllm/detokenize", R"({"prompt":"a"})"}};

class Mock {
 public:
  Mock() {
    std::thread([this] {
      server_.run([this](const http::Request& request) { return respond(request); },
                  [](const http::Request&) { return http::Allowance{std::size_t{1} << 20}; });
    }).detach();
    for (const char* kind : kKinds) {
      const Url url = engine_url(fmt::format("http://127.0.0.1:{}/{}", server_.port(), kind));
      engines_.push_back(connect_served_engine({.url = url}, {}));
    }
  }

  void play(std::string_view stream) {
    {
      const std::scoped_lock lock(mutex_);
      stream_ = stream;
    }
    for (const auto& engine : engines_) {
      const Request request{.prompt = engine->tokenizer().encode("a"), .dials = {.max_tokens = 8}};
      try {
        wait_for([&] { return complete(*engine, request); });
      } catch (const Error& refusal) {
        // A fault on the engine's thread arrives as a message.
        if (std::string_view(refusal.what()).find("[json.exception") != std::string_view::npos &&
            stream.find("[json.exception") == std::string_view::npos)
          throw std::logic_error(refusal.what());
      }
    }
  }

 private:
  http::Response respond(const http::Request& request) {
    if (kReplies.contains(request.path)) return {.body = kReplies.at(request.path)};
    if (request.method == "GET") return {.status = 404};
    const std::scoped_lock lock(mutex_);
    return {.body = stream_};
  }

  http::Server server_{0, false};
  std::mutex mutex_;
  std::string stream_ = R"({"done":true,"stop":true,"choices":[{"finish_reason":"stop"}]})";
  std::vector<std::unique_ptr<Engine>> engines_;
};

}  // namespace

void read(std::string_view input) {
  static Mock& mock = *new Mock;  // Its server runs until the process ends.
  mock.play(input);
}

}  // namespace seeit::fuzz
