#pragma once

#include <span>
#include <string>

#include "support/files.h"
#include "support/progress.h"

namespace seeit {

// A hash of all that these files hold, whatever they are called and wherever they lie. Large files are read
// once: their hash stays in the cache folder until one of them changes.
std::string fingerprint_of(std::span<const fs::path> files, const Progress& progress);

}  // namespace seeit
