#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hub/repository.h"

// A GGUF repository holds one model at many precisions, and "owner/repo:Q4_K_M" names one of them by its tag.
namespace seeit::hub {

struct GgufName {
  std::string id;
  std::string tag;
};

// A repository whose name ends in "-GGUF" needs no tag: it then means Q4_K_M.
std::optional<GgufName> parse_gguf_name(const std::string& name);

// Tells whether a file's name is that of a model or of its first part, and not that of a projector.
bool starts_a_gguf_model(const std::string& file);

// Lists the tags of which the cache has every part.
std::vector<std::string> cached_gguf_tags(const Repository& repository);

// Gives the first part's path, if the cache has every part.
std::optional<fs::path> cached_gguf(const Repository& repository, const std::string& tag);

// Downloads every part, and gives the first one's path. If the model is `for_us`, and not for a llama-server,
// one that we could not run is refused beforehand.
fs::path fetch_gguf(Repository& repository, Client& client, const std::string& tag, bool for_us);

}  // namespace seeit::hub
