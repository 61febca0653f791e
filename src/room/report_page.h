#pragma once

#include "store/finding_store.h"

namespace seeit {

// The page sends these in the user's language.
struct ReportWords {
  std::string language = "en";
  std::string prediction = "Prediction";
  std::string own_words = "In my words";
  std::string rerun = "What running it again takes";
  std::string made_with = "Made with See It Think. Drop this file on the wall to run its findings again.";
};

// One HTML file with no script. All that it holds stands in it as text or as a picture, and
// web/report/readReport.ts reads it back from there.
std::string write_report(const SavedReport& report, const std::string& author, const ReportWords& words = {});

}  // namespace seeit
