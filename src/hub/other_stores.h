#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace seeit {

struct StoredGguf {
  std::filesystem::path file;
  // Ollama keeps these beside the weights. Each is empty if the model has none.
  std::filesystem::path chat_template;
  std::filesystem::path adapter;
  std::string renderer;  // If set, this part of Ollama writes the chats, and the template is not used.
};

// Finds the GGUF files that Ollama and LM Studio keep, and changes nothing there. Their names are such as
// "ollama:qwen3:0.6b" and "lmstudio:Qwen3-0.6B-Q4_K_M".
std::map<std::string, StoredGguf> ggufs_of_other_programs();

// Finds what Ollama keeps beside a file, if the file lies in one of its stores.
StoredGguf stored_beside(const std::filesystem::path& file);

bool names_another_programs_gguf(const std::string& name);

}  // namespace seeit
