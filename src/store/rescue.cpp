#include "store/rescue.h"

#include "conversation/activity.h"
#include "store/conversation_file.h"

namespace seeit {
namespace {

fs::path write_privately(const fs::path& folder, const std::string& text) {
  if (!fs::create_directory(folder)) throw Error("{} is there already.", folder.string());
  fs::permissions(folder, fs::perms::owner_all);
  write_file(folder / "conversation.json", {text});
  return folder / "conversation.json";
}

}  // namespace

fs::path write_rescue_file(const ConversationStore& store, const Conversation& conversation) {
  const std::string text = write_conversation_file(conversation, store.reader(conversation.id), {});
  const std::string name = fmt::format("seeit-rescued-{}", now_ms());
  try {
    return write_privately(store.database().parent_path() / name, text);
  } catch (const std::exception&) {
    return write_privately(fs::temp_directory_path() / name, text);
  }
}

}  // namespace seeit
