#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include "support/json.h"
#include "support/progress.h"

namespace seeit::cli {

// Whether a person is reading `stream`, and has not set NO_COLOR.
bool takes_colour(std::FILE* stream);

// Text from a model or a file must not steer the terminal: control characters become pictures of themselves.
std::string harmless(std::string_view text);
// A token on one line, with its spaces and line breaks showing.
std::string visible(std::string_view label);

// On the wall's scale for how sure the model was.
std::string coloured_by_odds(std::string_view text, double p);
std::string odds_legend();
std::string percent(double p);

// What an import used and did not: `kind`, `name`, `used` and `unused`.
void print_report(std::FILE* stream, const Json& imported);

void print_error(std::string_view message);
// Progress bars and notices, on standard error.
Progress terminal_progress();

}  // namespace seeit::cli
