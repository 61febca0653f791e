#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "conversation/conversation.h"

namespace seeit {

struct ImportRow {
  std::string id;
  std::string kind;
  std::string name;
  std::string file_name;
  std::vector<std::string> used;  // What the import took from the file, and what it left.
  std::vector<std::string> unused;
  bool has_portrait = false;
  std::optional<ConversationId> conversation;  // A chat's file goes when its conversation does.
};

// The files that the user has imported. Each call opens the database afresh, so any thread may use it.
class ImportStore {
 public:
  enum class Part : std::uint8_t { kSource, kOriginal, kPortrait };

  explicit ImportStore(std::filesystem::path database) : database_(std::move(database)) {}

  // Newest first.
  std::vector<ImportRow> list() const;
  std::optional<ImportRow> find(const std::string& id) const;
  std::string read(const std::string& id, Part part) const;

  // Replaces a file of the same id.
  void save(const ImportRow& row, std::string_view source, std::string_view original,
            std::string_view portrait) const;
  void remove(const std::string& id) const;

 private:
  std::filesystem::path database_;
};

}  // namespace seeit
