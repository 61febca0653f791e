#pragma once

#include <span>
#include <string>

#include "sampling/dial_table.h"
#include "support/json.h"

namespace seeit::cli {

// Whether a dial's flag adds to a list each time that it is given.
bool is_list(const DialDefinition& dial);

// Whether it takes the name of a file that holds the value.
bool names_a_file(const DialDefinition& dial);

// The JSON that a dial's flag stands for, given each value that it was typed with. read_dials() checks it.
Json flag_value(const DialDefinition& dial, std::span<const std::string> values);

// Ids with commas or spaces between them.
TokenIds parse_ids(const std::string& text, std::string_view flag);

}  // namespace seeit::cli
