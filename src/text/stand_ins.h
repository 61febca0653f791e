#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "support/json.h"
#include "text/vocabulary.h"

namespace seeit {

// Carries text that looks like a special token through a template as a numbered stand-in,
// so that afterwards we know that it came from a message.
class StandIns {
 public:
  // `all` holds every text that is to be hidden.
  StandIns(std::string_view all, const Vocabulary& tokenizer);
  StandIns(const StandIns&) = delete;

  std::string hide(std::string_view text);
  // The same for each text and key in a value.
  OrderedJson hide_in(const OrderedJson& value);
  // Adds to `ranges` where the hidden texts stand.
  std::string restore(std::string_view rendered, std::vector<ByteRange>& ranges) const;

 private:
  void watch(std::string_view text) { watched_[static_cast<unsigned char>(text[0])].push_back(text); }
  std::size_t suspect_length(std::string_view rest) const;

  std::vector<std::string> special_;
  std::array<std::vector<std::string_view>, 256> watched_;
  std::vector<std::string> hidden_;
};

}  // namespace seeit
