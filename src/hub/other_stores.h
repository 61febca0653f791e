#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace seeit {

// Finds the GGUF files that Ollama and LM Studio keep, and changes nothing there. Their names are such as
// "ollama:qwen3:0.6b" and "lmstudio:Qwen3-0.6B-Q4_K_M".
std::map<std::string, std::filesystem::path> ggufs_of_other_programs();

bool names_another_programs_gguf(const std::string& name);

}  // namespace seeit
