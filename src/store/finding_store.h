#pragma once

#include <filesystem>
#include <functional>

#include "conversation/conversation.h"
#include "conversation/finding.h"

namespace seeit {

struct SavedReport {
  std::string title;
  std::vector<SavedFinding> findings;
};

// Each conversation's findings, in the order of its report. Any thread may call it.
class FindingStore {
 public:
  explicit FindingStore(std::filesystem::path database) : database_(std::move(database)) {}

  SavedReport report(ConversationId conversation) const;
  // A finding for an exercise that the report has already takes that one's place, and keeps its prediction.
  FindingId add(ConversationId conversation, SavedFinding finding) const;
  void change(FindingId id, const std::function<void(SavedFinding&)>& act) const;
  // `place` counts from 0.
  void move(FindingId id, int place) const;
  void remove(FindingId id) const;

 private:
  std::filesystem::path database_;
};

}  // namespace seeit
