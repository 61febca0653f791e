#pragma once

#include "roleplay/imported_files.h"

// Moves whole conversations in and out, together with the cards and lorebooks that they use.
namespace seeit {

// Our own JSON file. It carries the imported files that the next answer would need.
std::string export_conversation(const Conversation& conversation, const ConversationStore& store,
                                const ImportedFiles& files);
// Stores what such a file holds as a new conversation.
ListedFile import_conversation(std::string_view text, const std::string& file_name,
                               const ConversationStore& store, const ImportedFiles& files);

// The chat down to `last`, or as it is shown, in SillyTavern's format.
std::string export_chat(const Conversation& conversation, std::optional<AnswerId> last,
                        const ConversationStore& store, const ImportedFiles& files);

// Throws if it is not a card, a lorebook or a preset that could have been imported.
Imported read_carried_file(const CarriedFile& file);

}  // namespace seeit
