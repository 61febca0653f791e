#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/json.h"
#include "support/token_id.h"

// A result that the user has kept for a report. The page words it, in the user's language.
namespace seeit {

using FindingId = int;

// What a homework's step asked. The prediction is stored before the result is shown, and never changes.
struct Exercise {
  int step = 0;  // From 1.
  std::string predict;
  std::string prediction;
  std::string explain;
};

// What it takes to get a finding's figures again.
struct FindingRerun {
  std::string model;  // Empty if the figures need none.
  std::string fingerprint;
  std::string precision;
  std::string link;  // The address that shows it again, after the "#". Empty if no link can hold its book.
  // For a finding about an answer: the book, the answer up to the token in question, and the same as text.
  TokenIds ids;
  std::string text;
  std::vector<std::string> off;
  std::vector<std::pair<std::string, double>> steer;
};

struct SavedFinding {
  static constexpr int kMostInAReport = 100;

  FindingId id = 0;
  std::string title;
  std::string subject;
  std::string sentence;
  std::string caption;  // The model, its precision, its edits and the seed.
  std::string picture;  // A PNG file.
  std::string words;    // The user's own.
  std::vector<double> figures;
  std::optional<Exercise> exercise;
  std::optional<FindingRerun> rerun;
  bool without_book = false;  // The report leaves `rerun` out.
};

Json to_json(const FindingRerun& rerun);
Json to_json(const SavedFinding& finding);
SavedFinding read_finding(const Json& json);
std::vector<SavedFinding> read_findings(const Json& list);

}  // namespace seeit
