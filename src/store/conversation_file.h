#pragma once

#include <span>
#include <string>
#include <string_view>

#include "conversation/conversation.h"
#include "conversation/finding.h"

// A whole conversation as one JSON file. docs/formats.md describes the format.
namespace seeit {

// A card, a lorebook or a preset that travels with the conversation that uses it.
struct CarriedFile {
  std::string name;
  std::string file_name;
  std::string source;  // The file's JSON as text, because its id is made from these exact bytes.
  std::string portrait;
};

struct ConversationFile {
  Conversation conversation;
  std::vector<CarriedFile> files;
  std::vector<SavedFinding> findings;
};

// Every file that this function writes can be imported. Throws for a conversation that is too large even when
// packed.
std::string write_conversation_file(const Conversation& conversation, const WholeAnswer& whole,
                                    std::span<const CarriedFile> files,
                                    std::span<const SavedFinding> findings = {});

// Whether the text claims to be a conversation file, even if it is cut off or damaged.
bool is_conversation_file(std::string_view text);

// `source` names the file in error messages.
ConversationFile read_conversation_file(const Json& file, std::string_view source);

}  // namespace seeit
