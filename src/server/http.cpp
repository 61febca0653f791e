#include "server/http.h"

#include <curl/curl.h>

#include "api/refusal.h"

namespace seeit::http {

std::string_view Request::header(std::string_view name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? std::string_view() : found->second;
}

std::string_view Request::parameter(std::string_view name) const {
  return value_in(query, '&', name);
}

Response error_response(int status, std::string_view message) {
  return {.status = status, .body = dump(refusal_json(message))};
}

std::string percent_decoded(std::string_view text) {
  int length = 0;
  const std::unique_ptr<char, void (*)(void*)> decoded(
      text.empty() ? nullptr
                   : curl_easy_unescape(nullptr, text.data(), static_cast<int>(text.size()), &length),
      curl_free);
  return decoded ? std::string(decoded.get(), length) : "";
}

std::string_view value_in(std::string_view list, char separator, std::string_view name) {
  while (!list.empty()) {
    std::string_view pair = list.substr(0, list.find(separator));
    list.remove_prefix(std::min(list.size(), pair.size() + 1));
    if (pair.starts_with(' ')) pair.remove_prefix(1);
    if (pair.starts_with(name) && pair.substr(name.size()).starts_with('='))
      return pair.substr(name.size() + 1);
  }
  return {};
}

}  // namespace seeit::http
