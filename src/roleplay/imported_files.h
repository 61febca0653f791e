#pragma once

#include <map>
#include <memory>
#include <string>
#include <variant>

#include "book/play/script.h"
#include "store/conversation_file.h"
#include "store/conversation_store.h"
#include "store/import_store.h"
#include "support/mutex.h"

namespace seeit {

struct CardFacts {
  std::string called;
  std::string about;
  std::string creator;
  std::vector<std::string> tags;
  std::size_t greetings = 0;
  std::size_t entries = 0;
  std::optional<CardCost> cost;
};

struct LorebookFacts {
  std::size_t entries = 0;
};

struct PresetFacts {
  Dials dials;
  std::optional<int> context;
  bool has_prompts = false;
};

struct ChatFacts {};

struct Unreadable {
  std::string problem;
};

using FileFacts = std::variant<ChatFacts, CardFacts, LorebookFacts, PresetFacts, Unreadable>;

struct ListedFile {
  ImportRow row;
  FileFacts facts;
  std::vector<std::string> earlier_versions;  // For a lorebook that has just come: the others of its name.
};

struct FileList {
  std::vector<ListedFile> files;
  std::optional<std::string> problem;  // Why the user's own are not among them.
};

// Counts cards' costs in one model's tokens.
struct CostCounter {
  std::string model;
  const TokenCounter& counter;
};

// The user's characters, lorebooks, presets and chats, and the two characters that come with the program.
// A file's id is made from what it holds, so it is the same on every machine. Any thread may call it.
class ImportedFiles {
 public:
  enum class IfMissing : std::uint8_t { kRefuse, kLeaveOut };

  explicit ImportedFiles(const ConversationStore& conversations)
      : conversations_(conversations), store_(conversations.database()) {}

  // Takes the file whole or not at all. A chat becomes a stored conversation, and a preset's dials are saved.
  ListedFile import(std::string_view file, const std::string& file_name);
  void remove(const std::string& id);

  FileList list(const std::optional<CostCounter>& costs) const;
  std::optional<std::string> name_of(const std::string& id) const;
  NameOfFile names() const {
    return [this](const std::string& id) { return name_of(id); };
  }
  // Throws if there is no such file.
  std::shared_ptr<const Imported> read(const std::string& id) const;
  Cast cast_of(const Play& play, IfMissing if_missing) const;
  // The text-completion preset that has just these dials, if there is one.
  std::optional<std::string> preset_with(const Dials& dials) const;
  // The JSON of an imported preset, without its secrets.
  Json preset_source(const std::string& id) const;
  std::string original(const std::string& id) const;
  // Gives the picture's media type and its bytes.
  std::pair<std::string_view, std::string> portrait(const std::string& id) const;

  // Gives nothing for a file that is gone, or that every copy of the program has.
  std::optional<CarriedFile> carry(const std::string& id) const;
  // Stores a file that came with a conversation, unless it is here already.
  void receive(const CarriedFile& file, const Imported& read) const;

 private:
  struct KnownFacts {
    FileFacts facts;
    std::string counted_by;
  };

  FileFacts facts_of(const std::string& id, const std::optional<CostCounter>& costs) const;
  ConversationId store_chat(ForeignChat& chat, Report& report) const;
  void save_dials(Imported& preset) const;
  std::vector<std::string> name_beside_earlier_versions(ImportRow& lorebook) const;

  const ConversationStore& conversations_;
  ImportStore store_;
  mutable Mutex mutex_;
  // Whole files are large, so only some are kept. What a list shows of each is small, and is all kept.
  mutable std::map<std::string, std::shared_ptr<const Imported>> whole_ GUARDED_BY(mutex_);
  mutable std::map<std::string, KnownFacts> facts_ GUARDED_BY(mutex_);
};

// The id that a card, a lorebook or a preset with this JSON has everywhere.
std::string file_id(std::string_view source);

}  // namespace seeit
