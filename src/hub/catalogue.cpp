#include "hub/catalogue.h"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>

#include "hub/gguf_on_hub.h"
#include "hub/other_stores.h"
#include "hub/repository.h"
#include "model/config.h"
#include "model/gguf/header.h"
#include "model/safetensors.h"
#include "text/ollama_renderers.h"

namespace seeit {
namespace {

constexpr std::array kDefaultModels = {"Qwen/Qwen3-0.6B", "HuggingFaceTB/SmolLM2-135M-Instruct",
                                       "openai-community/gpt2"};

constexpr std::array kSuggestedModels = {"Qwen/Qwen3-0.6B",
                                         "Qwen/Qwen3-1.7B",
                                         "HuggingFaceTB/SmolLM2-135M-Instruct",
                                         "HuggingFaceTB/SmolLM2-135M",
                                         "HuggingFaceTB/SmolLM2-360M-Instruct",
                                         "HuggingFaceTB/SmolLM2-1.7B-Instruct",
                                         "HuggingFaceTB/SmolLM3-3B",
                                         "ibm-granite/granite-4.0-350m",
                                         "ibm-granite/granite-3.1-1b-a400m-instruct",
                                         "deepseek-ai/DeepSeek-R1-Distill-Qwen-1.5B",
                                         "openai-community/gpt2"};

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
    read_config_file(repository.folder() / "config.json");  // Refuse before downloading gigabytes.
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
    read_config_file(repository.folder() / "config.json");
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

ModelFiles gguf_from_hub(const hub::GgufName& wanted, Needed needed, const Progress& progress) {
  hub::Client client(progress);
  hub::Repository repository(wanted.id, client, progress);
  std::optional<fs::path> path = hub::cached_gguf(repository, wanted.tag);
  if (!path && needed == Needed::kConfig)
    throw NotDownloaded("{}:{} is not downloaded yet.", wanted.id, wanted.tag);
  if (!path) path = hub::fetch_gguf(repository, client, wanted.tag, needed == Needed::kEverything);
  const fs::path within = path->lexically_relative(repository.folder().parent_path());
  return {.name = wanted.id + ":" + wanted.tag, .revision = within.begin()->string(), .gguf = *path};
}

ModelFiles files_of(const std::string& name, const StoredGguf& stored) {
  if (!stored.adapter.empty()) {
    throw Error(
        "{} has an adapter (a LoRA), which only Ollama applies. Run `seeit serve --engine localhost:11434`.",
        name);
  }
  ModelFiles files{.name = name, .gguf = stored.file};
  if (!stored.chat_template.empty()) files.ollama_template = read_text_file(stored.chat_template);
  if (!stored.renderer.empty()) files.ollama_template = std::string(kOllamaRenderer) + stored.renderer;
  return files;
}

ModelFiles find_gguf(const std::string& name, Needed needed, const Progress& progress) {
  if (fs::exists(name)) {
    // Any part of a split model stands for all of it.
    const fs::path first = gguf_parts(name)[0];
    return files_of(first.stem(), stored_beside(fs::exists(first) ? first : fs::path(name)));
  }
  if (names_another_programs_gguf(name)) {
    const auto found = ggufs_of_other_programs();
    for (const std::string& whole : {name, name + ":latest"}) {
      if (found.contains(whole)) return files_of(whole, found.at(whole));
    }
    throw Error("There is no {} on this machine. The wall's list of models shows those that were found.",
                name);
  }
  if (const auto on_hub = hub::parse_gguf_name(name)) return gguf_from_hub(*on_hub, needed, progress);
  throw Error("There is no file {}.", name);
}

}  // namespace

bool names_a_gguf(const std::string& name) {
  if (fs::is_directory(name)) return false;
  return boost::iends_with(name, ".gguf") || is_gguf_file(name) || names_another_programs_gguf(name) ||
         hub::parse_gguf_name(name);
}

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
    if (!hub::is_hub_id(id)) continue;
    const hub::Repository repository = open_repository(id, client, silent);
    if (is_runnable(repository)) models.push_back({id, true});
    for (const std::string& tag : hub::cached_gguf_tags(repository))
      models.push_back({fmt::format("{}:{}", id, tag), true});
  }
  for (const auto& [name, stored] : ggufs_of_other_programs()) models.push_back({name, true});
  std::ranges::sort(models, {}, &ListedModel::id);
  for (const char* id : kSuggestedModels) {
    if (std::ranges::count(models, id, &ListedModel::id) == 0) models.push_back({id, false});
  }
  return models;
}

ModelFiles find_model(const std::string& name, Needed needed, const Progress& progress) {
  if (fs::is_directory(name)) return {.name = fs::canonical(name).filename().string(), .folder = name};
  if (names_a_gguf(name)) return find_gguf(name, needed, progress);
  if (fs::exists(name))
    throw Error("{} is a file. Give the model's folder, which holds its config.json, or a .gguf file.", name);
  if (!name.empty() && !hub::is_hub_id(name)) {
    throw Error("There is no folder {}, and it is not a Hugging Face id such as Qwen/Qwen3-0.6B.", name);
  }
  // A config alone is fetched for show, which is not worth a wait.
  hub::Client client(progress,
                     needed == Needed::kConfig ? std::chrono::seconds(0) : hub::Client::kUsualPatience);
  return name.empty() ? first_default(needed, client, progress) : from_hub(name, needed, client, progress);
}

}  // namespace seeit
