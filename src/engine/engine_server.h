#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "conversation/answer.h"

namespace seeit {

// One of the figures that a server reports about itself.
struct EngineReading {
  // A total only rises, and is shown as a rate.
  enum class Kind : std::uint8_t { kCount, kTotal, kShare, kBytes };

  std::string name;
  Kind kind = Kind::kCount;
  double value = 0;
};

// The other program that runs a served engine's model.
class EngineServer {
 public:
  struct Place {
    std::string host;  // As people write it: with the port, unless that is the usual one.
    int port = 0;
    bool on_this_machine = false;
  };

  virtual ~EngineServer() = default;

  virtual Place place() const = 0;
  virtual std::vector<EngineReading> readings() const = 0;
  // Throws if the server does not answer.
  virtual void require_alive() const = 0;
  // Releasing stops the server, to make room for another.
  virtual bool can_release() const = 0;
  virtual void release() = 0;
  // Makes a stored answer's tokens known again, since a server may be unable to look up an id's text.
  virtual void remember(const Answer& answer) = 0;
};

}  // namespace seeit
