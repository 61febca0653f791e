#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "book/play/script.h"
#include "store/import_store.h"
#include "store/library.h"

namespace seeit {

// The user's characters, lorebooks, presets and personas, and the two characters that come with the program.
// A file's id is made from what it holds, so it is the same on every machine. Any thread may call it.
class Collection {
 public:
  explicit Collection(const Library& library) : library_(library), store_(library.database()) {}

  // Takes the file whole or not at all. A chat becomes a stored conversation, and a preset's dials are saved.
  Json import(std::string_view file, const std::string& file_name);
  void remove(const std::string& id);

  // With no `counter`, the cards have no costs.
  Json list(const TokenCounter* counter) const;
  Cast cast_of(const Play& play) const;
  std::string original(const std::string& id) const;
  // Its type and bytes.
  std::pair<std::string_view, std::string> portrait(const std::string& id) const;

  // With no `text`, it deletes the persona.
  void save_persona(const std::string& name, const std::optional<std::string>& text);

  std::string export_chat(const Conversation& conversation, std::optional<AnswerId> last) const;

 private:
  std::shared_ptr<const Imported> find(const std::string& id) const;
  Json describe(const ImportRow& row, const TokenCounter* counter) const;
  ConversationId store_chat(ForeignChat& chat, Report& report) const;
  void save_dials(Imported& preset) const;

  const Library& library_;
  ImportStore store_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::shared_ptr<const Imported>> read_;
};

}  // namespace seeit
