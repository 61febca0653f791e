#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace seeit {

class Digest {
 public:
  // `algorithm` is "SHA1" or "SHA256".
  explicit Digest(const char* algorithm);
  Digest& add(std::string_view bytes);
  std::string hex();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

std::string random_hex(std::size_t bytes);

// Line breaks and missing padding do no harm. Gives nothing for any other flaw.
std::optional<std::string> from_base64(std::string text);

// Takes the same time wherever the two differ.
bool same_secret(std::string_view a, std::string_view b);

}  // namespace seeit
