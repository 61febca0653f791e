#include "engine/served/address.h"

#include <algorithm>

#include "conversation/setup.h"
#include "model/gguf/header.h"
#include "model/unsupported.h"
#include "support/crypto.h"
#include "support/environment.h"
#include "support/files.h"
#include "system/process.h"
#include "text/gguf_text.h"
#include "text/unicode.h"

namespace seeit {
namespace {

constexpr int kMostPatienceSeconds = 3600;

std::vector<std::string> command_in(const Json& entry, const char* name) {
  const auto line = field<std::string>(entry, name, "");
  return line.empty() ? std::vector<std::string>() : std::vector<std::string>{"sh", "-c", line};
}

EngineAddress read_engine(const Json& entry) {
  require_fields(
      entry, "An engine",
      {"name", "url", "model", "api_key", "api_key_env", "context", "patience_s", "start", "stop"});
  EngineAddress address{.name = std::string(trim(field<std::string>(entry, "name"))),
                        .url = engine_url(field<std::string>(entry, "url")),
                        .model = std::string(trim(field<std::string>(entry, "model", ""))),
                        .context = field_between(entry, "context", Setup::kMinContext, Setup::kMaxContext),
                        .start = command_in(entry, "start"),
                        .stop = command_in(entry, "stop")};
  if (address.name.empty()) throw Error("Its \"name\" is empty.");
  const Json& key = member(entry, "api_key");
  if (!key.is_null() && !key.is_string()) throw Error("\"api_key\" must be text.");
  const auto variable = optional_field<std::string>(entry, "api_key_env");
  address.api_key = checked_api_key(variable ? environment({variable->c_str()}).value_or("")
                                             : field<std::string>(entry, "api_key", ""));
  if (const auto seconds = field_between(entry, "patience_s", 1, kMostPatienceSeconds))
    address.patience = std::chrono::seconds(*seconds);
  return address;
}

// The parser's own message quotes the text before the mistake, which may be a key.
Json parse_quietly(const fs::path& path) {
  const std::string text = read_text_file(path);
  try {
    return parse_json(text, path.string());
  } catch (const Error& refusal) {
    const std::string_view message = refusal.what();
    throw Error("{}", message.substr(0, message.find("; last read")));
  }
}

// Left alone, llama-server would guess at what the file does not say.
std::vector<std::string> what_the_file_lacks(const ModelFiles& files, const Json& metadata) {
  std::vector<std::string> flags;
  if (const auto rule = gguf_word_rule(metadata); rule && member(metadata, "tokenizer.ggml.pre") != *rule)
    flags = {"--override-kv", "tokenizer.ggml.pre=str:" + *rule};
  if (const std::string source = gguf_template_source(metadata, files.ollama_template);
      !source.empty() && member(metadata, "tokenizer.chat_template") != source)
    flags.insert(flags.end(), {"--chat-template", source});
  return flags;
}

}  // namespace

Url engine_url(std::string_view text) {
  Url url = parse_url(text);
  for (const std::string_view route : {"/chat/completions", "/v1"}) {
    if (url.path.ends_with(route)) url.path.resize(url.path.size() - route.size());
  }
  return url;
}

std::string checked_api_key(std::string_view key) {
  key = trim(key);
  if (std::ranges::any_of(key, [](char c) { return c <= ' ' || c > '~'; }))
    throw Error("An API key has only ASCII letters, digits and punctuation.");
  return std::string(key);
}

std::vector<EngineAddress> read_engines_file(const fs::path& path) {
  const Json file = parse_quietly(path);
  const Json& list = member(file, "engines");
  if (!list.is_array()) throw Error(R"({} must hold {{"engines": [...]}}.)", path.string());
  std::vector<EngineAddress> engines;
  for (const Json& entry : list) {
    try {
      if (!entry.is_object()) throw Error("It must be a JSON object.");
      EngineAddress address = read_engine(entry);
      if (std::ranges::count(engines, address.name, &EngineAddress::name) > 0)
        throw Error("The name {} is used twice.", excerpt(address.name));
      engines.push_back(std::move(address));
    } catch (const Error& refusal) {
      throw Error("{}: engine {}: {}", path.string(), engines.size() + 1, refusal.what());
    }
  }
  return engines;
}

bool has_llama_server() {
  return environment({"SEEIT_LLAMA_SERVER"}) || is_on_path("llama-server");
}

EngineAddress address_for_gguf(const ModelFiles& files, int threads, std::optional<int> context) {
  const int port = free_port();
  EngineAddress address{.name = files.name,
                        .url = {.scheme = "http", .host = "127.0.0.1", .port = port},
                        .api_key = random_hex(24),
                        .start = {environment({"SEEIT_LLAMA_SERVER"}).value_or("llama-server"), "--model",
                                  fs::absolute(files.gguf).string(), "--host", "127.0.0.1", "--port",
                                  std::to_string(port), "--jinja", "--metrics"}};
  // A model's whole context can take far more memory than its weights.
  address.variables = {"LLAMA_API_KEY=" + address.api_key,
                       "LLAMA_ARG_CTX_SIZE=" + environment({"LLAMA_ARG_CTX_SIZE"}).value_or("8192")};
  if (threads > 0) address.start.insert(address.start.end(), {"--threads", std::to_string(threads)});
  if (context) address.start.insert(address.start.end(), {"--ctx-size", std::to_string(*context)});
  const Json metadata = read_gguf_header(files.gguf).metadata;
  std::ranges::move(naming_the_file(files.gguf, [&] { return what_the_file_lacks(files, metadata); }),
                    std::back_inserter(address.start));
  // Ollama's files are named by their hash.
  if (files.name != files.gguf.stem()) address.start.insert(address.start.end(), {"--alias", files.name});
  return address;
}

}  // namespace seeit
