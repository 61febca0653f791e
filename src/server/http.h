#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

// Requests and responses as plain data, so that only http_server.cpp knows the library.
namespace seeit::http {

struct Request {
  std::string method;
  std::string path;
  std::string query;
  std::map<std::string, std::string, std::less<>> headers;  // Names in lower case.
  std::string body;

  // Both are empty if there is none.
  std::string_view header(std::string_view name) const;
  std::string_view parameter(std::string_view name) const;
};

struct Response {
  int status = 200;
  std::string content_type = "application/json";
  std::string body;
  std::map<std::string, std::string> headers;
  // For a stream: gives what is new, which may be an empty string, or nothing once it is over. It must not
  // block.
  std::function<std::optional<std::string>()> next;
  // For a reply that takes long: gives the real one, or nothing until it is ready. It must not block, and is
  // dropped as soon as the client hangs up.
  std::function<std::optional<Response>()> later;
  // It is one of very many streams, which are all woken together a few times a second.
  bool in_a_crowd = false;
  // The stream is dropped as soon as the client closes its side, and not only when a write fails.
  bool minds_hang_up = false;
};

Response error_response(int status, std::string_view message);

std::string percent_decoded(std::string_view text);

// The value of `name` in a list such as "a=1&b=2" or "a=1; b=2".
std::string_view value_in(std::string_view list, char separator, std::string_view name);

}  // namespace seeit::http
