#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/model_files.h"
#include "system/network.h"

namespace seeit {

// Where a served engine is. docs/formats.md describes the file that names them.
struct EngineAddress {
  std::string name;  // If it is empty, the engine goes by its model's name.
  Url url;
  std::string model;  // The hub id, or the server's own name for it.
  std::string api_key;
  std::optional<int> context;
  std::chrono::seconds patience{30};  // The longest silence in mid-answer.

  // These come only from the user's file and flags, never from the page.
  std::vector<std::string> start;
  std::vector<std::string> stop;
  std::vector<std::string> variables;
  std::optional<std::string> fingerprint;  // Of the file that it is started on, if we have that file.
};

// An OpenAI-style address may be given with its "/v1", or as the whole chat route.
Url engine_url(std::string_view text);
// Refuses what could not stand in a header.
std::string checked_api_key(std::string_view key);

std::vector<EngineAddress> read_engines_file(const std::filesystem::path& path);

// The user's llama-server on this file, on loopback and behind a key of its own.
EngineAddress address_for_gguf(const ModelFiles& files, int threads, std::optional<int> context);

// Tells whether one is on the PATH, or named in SEEIT_LLAMA_SERVER.
bool has_llama_server();

}  // namespace seeit
