#include "browser/browser_models.h"

#include "browser/host.h"
#include "engine/builtin/builtin_engine.h"
#include "support/files.h"
#include "support/machine.h"

namespace seeit {
namespace {

// A tab never gives memory back, so the KV cache may not grow into all that is free.
std::size_t kv_budget_for(std::uint64_t file_bytes) {
  constexpr std::uint64_t kUsualBytes = 200'000'000;
  return std::min(available_memory() / 3, std::max(kUsualBytes, file_bytes / 2));
}

Json ask_about_models(std::string_view service, const std::string& name = "") {
  return parse_json(host::ask(service, name).at(0), service);
}

}  // namespace

ModelList BrowserModels::list() const {
  using enum ModelList::Where;
  ModelList list;
  for (const Json& model : ask_about_models("list_models")) {
    const auto where = field<bool>(model, "kept")   ? kLocal
                       : field<bool>(model, "open") ? kInThisTab
                                                    : kDownload;
    list.models.push_back({field<std::string>(model, "name"), where, field<bool>(model, "gguf")});
  }
  return list;
}

ModelDescription BrowserModels::describe(const std::string& name) const {
  const Json facts = ask_about_models("model_facts", name);
  return {.weights = field<std::uint64_t>(facts, "weights", 0),
          .vocabulary = field(facts, "vocabulary", 0),
          .context = field(facts, "context", 0),
          .memory = field<std::uint64_t>(facts, "memory", 0)};
}

std::string BrowserModels::usual_model() const {
  return host::ask("usual_model").at(0);
}

std::uint64_t BrowserModels::bytes_to_agree_to(const std::string& name) const {
  return ask_about_models("missing_bytes", name).get<std::uint64_t>();
}

void BrowserModels::switch_to(const ModelChoice& choice) {
  if (choice.url || choice.builtin == false)
    throw Error("The site has only the built-in engine. The program can use a server.");
  host::ask("switch_model", choice.name, choice.precision ? name_in(kPrecisionNames, *choice.precision) : "");
}

void BrowserModels::retry() {
  host::ask("load_usual_model");
}

void BrowserModels::cancel() {
  host::ask("cancel_loading");
}

Task<std::unique_ptr<Engine>> BrowserModels::load_second(const std::string& name,
                                                         std::optional<Precision> precision) {
  Json located = ask_about_models("find_model", name);
  if (precision) located["precision"] = name_in(kPrecisionNames, *precision);
  std::unique_ptr<Engine> engine = co_await open(located, {});
  require_precision(*engine, precision);
  co_return engine;
}

Task<std::unique_ptr<Engine>> BrowserModels::open(const Json& located, const Progress& progress) {
  ModelFiles files{.name = field<std::string>(located, "name"),
                   .folder = field<std::string>(located, "folder", ""),
                   .revision = optional_field<std::string>(located, "revision"),
                   .gguf = field<std::string>(located, "gguf", ""),
                   .fingerprint = optional_field<std::string>(located, "fingerprint")};
  if (const fs::path beside = files.gguf.parent_path() / ModelFiles::kOllamaTemplateFile; fs::exists(beside))
    files.ollama_template = read_text_file(beside);
  EngineOptions options{.threads = available_cores(),
                        .kv_budget = kv_budget_for(field<std::uint64_t>(located, "bytes")),
                        .loop = &loop_};
  if (!member(located, "precision").is_null())
    options.precision = named_field<Precision>(located, "precision", kPrecisionNames);
  co_return co_await load_builtin_engine_in_steps(files, options, progress);
}

}  // namespace seeit
