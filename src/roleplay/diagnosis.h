#pragma once

#include <optional>
#include <vector>

#include "roleplay/findings.h"
#include "session/asker.h"

namespace seeit {

struct DiagnosisPlan {
  static constexpr int kMaxTokens = 10'000;

  AnswerId last = 0;
  std::vector<std::optional<Dials>> settings;  // Unset: the dials that each token was written under.
  int tokens = 600;  // Answers are read from the last one back, until they hold this many tokens.
  Asking book;       // For an imported answer, which has none of its own.
};

struct RepeatedPhrase {
  std::string text;
  int count = 0;
  std::vector<AnswerId> answers;
};

struct Diagnosis {
  int answers = 0;
  int tokens = 0;
  std::string scored_by;
  std::set<std::string> other_writers;
  bool skipped_cfg = false;
  std::vector<SettingReport> settings;
  std::vector<RepeatedPhrase> phrases;
};

// What the settings really did along a chat and in its other swipes, with their tokens as evidence.
Task<Diagnosis> diagnose(Engine& engine, Session& session, Asker& asker, const DiagnosisPlan& plan);

}  // namespace seeit
