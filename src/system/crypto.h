#pragma once

#include <memory>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace seeit {

// Hashes a stream with the processor's own instructions, which matters for a download of gigabytes.
class Digest {
 public:
  // `algorithm` is "SHA1" or "SHA256".
  explicit Digest(const char* algorithm);
  Digest& add(std::string_view bytes);
  std::string hex();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

// Takes the same time wherever the two differ.
bool same_secret(std::string_view a, std::string_view b);

}  // namespace seeit
