#pragma once

#include <string>

#include "support/files.h"
#include "support/json.h"
#include "support/progress.h"

namespace seeit {

constexpr const char* kSiteModel = "HuggingFaceTB/SmolLM2-135M-Instruct";

// Writes a model as the site downloads it: small parts in `folder`/model, each named by its SHA-256, and last
// of all the `folder`/model.json that lists them, which it also gives. Safetensors are rounded to 8 bits
// first.
Json pack_for_site(const std::string& name, const fs::path& folder, const Progress& progress);

// Of a model as model.json describes it.
std::uint64_t download_bytes(const Json& model);

}  // namespace seeit
