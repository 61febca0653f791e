#pragma once

#include <filesystem>

#include "support/error.h"

namespace seeit {

// The model is sound, but has something that our forward pass lacks. Another engine may run it.
class Unsupported : public Error {
 public:
  using Error::Error;
};

// Puts the file's name in front of whatever `work` refuses.
template <class Work>
auto naming_the_file(const std::filesystem::path& path, const Work& work) {
  try {
    return work();
  } catch (const Unsupported& refusal) {
    throw Unsupported("{}: {}", path.string(), refusal.what());
  } catch (const Error& refusal) {
    throw Error("{}: {}", path.string(), refusal.what());
  }
}

}  // namespace seeit
