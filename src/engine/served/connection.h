#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/served/address.h"
#include "support/json.h"

namespace seeit {

// Nothing answers at the engine's address, or it is still loading.
class EngineAway : public Error {
 public:
  explicit EngineAway(const std::string& message) : Error(Kind::kBusy, message) {}
};

// The engine is there, but asks for a longer pause than we have patience for.
class EngineBusy : public EngineAway {
 public:
  using EngineAway::EngineAway;
};

// HTTP to a served engine. Its key goes to that address alone, and into no message. A 429 is waited
// out, within the address's patience. Any thread may call it.
class Connection {
 public:
  explicit Connection(EngineAddress address, const std::string& what = "The engine")
      : address_(std::move(address)), who_(what + " at " + address_.url.origin()) {}

  const EngineAddress& address() const { return address_; }

  // Gives nothing if the server has no such route.
  std::optional<std::string> get_text(const std::string& path) const;
  // Gives null if the server has no such route, or replies with something other than JSON.
  Json get(const std::string& path) const;
  Json post(const std::string& path, const Json& body) const;
  // Gives the reply as it came, and waits for it as long as for a first token.
  std::string post_and_wait(const std::string& path, const Json& body) const;

  // Reads server-sent events or lines of JSON until the stream ends or `wanted` turns false, which closes the
  // connection and so stops the engine. Throws if the engine fails or stalls. `take` says if it heard a
  // token.
  void stream(const std::string& path, const Json& body, const std::function<bool(const Json&)>& take,
              const std::function<bool()>& wanted) const;

 private:
  class Exchange;

  EngineAddress address_;
  std::string who_;
};

}  // namespace seeit
