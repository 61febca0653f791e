#include "hub/other_stores.h"

#include <algorithm>

#include "hub/gguf_on_hub.h"
#include "model/gguf/header.h"
#include "support/environment.h"

namespace seeit {
namespace {

using Found = std::map<std::string, StoredGguf>;

constexpr std::string_view kOllama = "ollama:";
constexpr std::string_view kLmStudio = "lmstudio:";
constexpr int kMaxDepth = 4;

std::vector<fs::path> files_under(const fs::path& folder) {
  constexpr auto kOptions =
      fs::directory_options::skip_permission_denied | fs::directory_options::follow_directory_symlink;
  std::vector<fs::path> files;
  std::error_code failure;
  for (fs::recursive_directory_iterator at(folder, kOptions, failure), end; at != end;
       at.increment(failure)) {
    if (at.depth() >= kMaxDepth) at.disable_recursion_pending();
    if (at->is_regular_file(failure)) files.push_back(*at);
  }
  std::ranges::sort(files);
  return files;
}

// Another program's file that we cannot read must not keep the rest off the list.
Json json_if_sound(const fs::path& path) {
  try {
    return read_json_file(path);
  } catch (const Error&) {
    return nullptr;
  }
}

// A manifest lies at <registry>/<owner>/<model>/<tag>, and names the blob that holds the weights.
void add_ollama_store(const fs::path& store, Found& found) {
  for (const fs::path& path : files_under(store / "manifests")) {
    std::string name = path.parent_path().lexically_relative(store / "manifests");
    for (const std::string_view usual : {"registry.ollama.ai/", "library/"}) {
      if (name.starts_with(usual)) name.erase(0, usual.size());
    }
    const Json manifest = json_if_sound(path);
    const auto blob_named = [&](const Json& entry) {
      if (!member(entry, "digest").is_string()) return fs::path();
      std::string digest = member(entry, "digest");
      std::ranges::replace(digest, ':', '-');
      return store / "blobs" / fs::path(digest).filename();
    };
    const auto blob_of = [&](const std::string& kind) {
      for (const Json& layer : member(manifest, "layers")) {
        if (member(layer, "mediaType") == "application/vnd.ollama.image." + kind) return blob_named(layer);
      }
      return fs::path();
    };
    if (const fs::path weights = blob_of("model"); is_gguf_file(weights)) {
      const Json renderer = member(json_if_sound(blob_named(member(manifest, "config"))), "renderer");
      found.emplace(fmt::format("{}{}:{}", kOllama, name, path.filename().string()),
                    StoredGguf{weights, blob_of("template"), blob_of("adapter"),
                               renderer.is_string() ? renderer.get<std::string>() : ""});
    }
  }
}

void add_lm_studio_folder(const fs::path& folder, Found& found) {
  for (const fs::path& path : files_under(folder)) {
    if (!hub::starts_a_gguf_model(path.filename())) continue;
    // Two publishers may have files of one name, and the second then goes by its whole path.
    const auto [first, added] =
        found.emplace(std::string(kLmStudio) + path.stem().string(), StoredGguf{path});
    if (!added && first->second.file != path)
      found.emplace(std::string(kLmStudio) + path.lexically_relative(folder).string(), StoredGguf{path});
  }
}

}  // namespace

Found ggufs_of_other_programs() {
  Found found;
  const auto home = environment_path({"HOME"});
  if (const auto store = environment_path({"OLLAMA_MODELS"})) {
    add_ollama_store(*store, found);
  } else {
    if (home) add_ollama_store(*home / ".ollama/models", found);
    add_ollama_store("/usr/share/ollama/.ollama/models", found);  // Its Linux service keeps them here.
  }
  if (!home) return found;
  for (const fs::path& studio : {*home / ".lmstudio", *home / ".cache/lm-studio"}) {
    const Json moved = member(json_if_sound(studio / "settings.json"), "downloadsFolder");
    add_lm_studio_folder(moved.is_string() ? fs::path(moved.get<std::string>()) : studio / "models", found);
  }
  return found;
}

StoredGguf stored_beside(const fs::path& file) {
  const fs::path blob = fs::weakly_canonical(file);
  Found found;
  if (blob.parent_path().filename() == "blobs") add_ollama_store(blob.parent_path().parent_path(), found);
  for (const auto& [name, stored] : found) {
    // An adapter belongs to a name, and not to the file that it changes.
    if (stored.file == blob && stored.adapter.empty())
      return {file, stored.chat_template, {}, stored.renderer};
  }
  return {file};
}

bool names_another_programs_gguf(const std::string& name) {
  return name.starts_with(kOllama) || name.starts_with(kLmStudio);
}

}  // namespace seeit
