#pragma once

#include <string_view>

#include "support/files.h"

namespace seeit::fuzz {

// Each target defines it. It may throw an Error, which is a refusal; anything else is a fault.
void read(std::string_view input);

// A folder of this process's own, for readers that take a path.
const fs::path& scratch_folder();

}  // namespace seeit::fuzz
