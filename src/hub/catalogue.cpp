#include "hub/catalogue.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "hub/repository.h"
#include "model/config.h"
#include "model/safetensors.h"

namespace seeit {
namespace {

constexpr std::array kDefaultModels = {"Qwen/Qwen3-0.6B", "HuggingFaceTB/SmolLM2-135M-Instruct",
                                       "openai-community/gpt2"};

constexpr std::array kSuggestedModels = {"Qwen/Qwen3-0.6B",
                                         "Qwen/Qwen3-1.7B",
                                         "HuggingFaceTB/SmolLM2-135M-Instruct",
                                         "HuggingFaceTB/SmolLM2-360M-Instruct",
                                         "HuggingFaceTB/SmolLM2-1.7B-Instruct",
                                         "ibm-granite/granite-4.0-350m",
                                         "deepseek-ai/DeepSeek-R1-Distill-Qwen-1.5B",
                                         "openai-community/gpt2"};

bool is_hub_id(std::string_view name) {
  const auto allowed = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.' || c == '/';
  };
  return std::ranges::all_of(name, allowed) && std::ranges::count(name, '/') <= 1 &&
         std::isalnum(static_cast<unsigned char>(name.front())) != 0 && !name.ends_with('/') &&
         name.find("..") == std::string_view::npos;
}

bool is_whole(const fs::path& snapshot) {
  const auto has = [&](const std::string& name) { return fs::exists(snapshot / name); };
  if (!has("config.json") || !has("tokenizer.json")) return false;
  if (has(Safetensors::kSingleFile)) return true;
  try {
    return std::ranges::all_of(Safetensors::shard_names(snapshot / Safetensors::kIndexFile), has);
  } catch (const Error&) {
    return false;
  }
}

hub::Repository open_repository(const std::string& id, hub::Client& client, const Progress& progress) {
  hub::Repository repository(id, client, progress);
  repository.stay_with(is_whole);
  return repository;
}

void fetch_weights(hub::Repository& repository) {
  if (repository.is_cached(Safetensors::kSingleFile)) return;
  if (!repository.is_cached(Safetensors::kIndexFile) && repository.try_fetch(Safetensors::kSingleFile))
    return;
  if (!repository.try_fetch(Safetensors::kIndexFile)) {
    throw Error("{} has no safetensors weights, which the built-in engine needs.", repository.id());
  }
  for (const std::string& shard : Safetensors::shard_names(repository.folder() / Safetensors::kIndexFile)) {
    repository.fetch(shard);
  }
}

ModelFiles from_hub(const std::string& id, Needed needed, hub::Client& client, const Progress& progress) {
  hub::Repository repository = open_repository(id, client, progress);
  if (needed == Needed::kConfig) {
    repository.fetch("config.json");
    return {.name = id, .folder = repository.folder()};
  }
  if (needed == Needed::kEverything) {
    repository.fetch("config.json");
    read_json_file(repository.folder() / "config.json", read_config);  // Refuse before downloading gigabytes.
  }
  repository.fetch("tokenizer.json");
  repository.try_fetch("tokenizer_config.json");
  if (needed != Needed::kTokenizer) {
    repository.fetch("config.json");
    if (needed == Needed::kEverything) fetch_weights(repository);
    for (const char* name : {"generation_config.json", "chat_template.jinja", "special_tokens_map.json"}) {
      repository.fetch_if_reachable(name);
    }
  }
  return {.name = id, .folder = repository.folder(), .revision = repository.revision()};
}

bool is_runnable(const hub::Repository& repository) {
  if (!repository.is_cached(Safetensors::kSingleFile) && !repository.is_cached(Safetensors::kIndexFile))
    return false;
  try {
    read_json_file(repository.folder() / "config.json", read_config);
    return true;
  } catch (const Error&) {
    return false;
  }
}

ModelFiles first_default(Needed needed, hub::Client& client, const Progress& progress) {
  for (std::size_t index = 0;; ++index) {
    try {
      return from_hub(kDefaultModels.at(index), needed, client, progress);
    } catch (const hub::RateLimited&) {
      throw;
    } catch (const hub::Unavailable& refusal) {
      if (index + 1 == kDefaultModels.size()) throw;
      progress.notice(fmt::format("{} Going on with {}.", refusal.cause(), kDefaultModels.at(index + 1)));
    }
  }
}

}  // namespace

std::vector<ListedModel> list_models() {
  const Progress silent;
  hub::Client client(silent);
  std::vector<ListedModel> models;
  std::error_code no_cache;
  for (const auto& entry : fs::directory_iterator(client.cache(), no_cache)) {
    constexpr std::string_view kPrefix = "models--";
    std::string id = entry.path().filename();
    if (!id.starts_with(kPrefix) || id.size() == kPrefix.size()) continue;
    id.erase(0, kPrefix.size());
    if (const std::size_t slash = id.find("--"); slash != std::string::npos) id.replace(slash, 2, "/");
    if (is_hub_id(id) && is_runnable(open_repository(id, client, silent))) models.push_back({id, true});
  }
  std::ranges::sort(models, {}, &ListedModel::id);
  for (const char* id : kSuggestedModels) {
    if (std::ranges::count(models, id, &ListedModel::id) == 0) models.push_back({id, false});
  }
  return models;
}

ModelFiles find_model(const std::string& name, Needed needed, const Progress& progress) {
  if (fs::is_directory(name)) return {.name = fs::canonical(name).filename().string(), .folder = name};
  if (fs::exists(name))
    throw Error("{} is a file. Give the model's folder, which holds its config.json, or a .gguf file.", name);
  if (!name.empty() && !is_hub_id(name)) {
    throw Error("There is no folder {}, and it is not a Hugging Face id such as Qwen/Qwen3-0.6B.", name);
  }
  // A config alone is fetched for show, which is not worth a wait.
  hub::Client client(progress,
                     needed == Needed::kConfig ? std::chrono::seconds(0) : hub::Client::kUsualPatience);
  return name.empty() ? first_default(needed, client, progress) : from_hub(name, needed, client, progress);
}

}  // namespace seeit
