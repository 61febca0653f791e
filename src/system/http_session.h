#pragma once

#include <curl/curl.h>

#include <chrono>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace seeit {

// One HTTP request through libcurl, as the hub and served engines both get it. It is a GET that follows no
// redirect, until an option says otherwise. libcurl reads the proxy variables itself.
class HttpSession {
 public:
  HttpSession(const std::string& url, std::chrono::seconds connect_timeout);

  template <class Value>
  void set(CURLoption option, Value value) {
    curl_easy_setopt(handle_.get(), option, value);
  }
  void add_header(const std::string& line);

  // Gives each piece of the reply to `hear`, and asks `go_on` a hundred times a second. Either may throw.
  // Gives what went wrong, unless the reply came whole.
  std::optional<std::string> run(const std::function<void(std::string_view)>& hear,
                                 const std::function<bool()>& go_on = {});

  // 0 until a reply begins.
  long status() const;
  // Empty if the last reply has no such header.
  std::string header(const char* name) const;
  // How long to wait after a 429: what its Retry-After says, or else a second, doubled for each earlier
  // refusal.
  std::chrono::seconds wait_asked_for(int earlier_refusals) const;

 private:
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers_{nullptr, curl_slist_free_all};
  std::unique_ptr<CURL, void (*)(CURL*)> handle_;
};

// Escapes all but letters, digits and "-._~".
std::string url_escaped(std::string_view text);

}  // namespace seeit
