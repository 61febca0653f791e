#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>

#include "conversation/event_log.h"

// A request to the API and its result, as plain data that any transport can carry.
namespace seeit {

struct ApiRequest {
  std::string_view method;
  std::string_view path;
  std::string_view body;
  std::map<std::string, std::string, std::less<>> parameters;
  std::string caller;  // Tells one phone from another.

  // Empty if there is none of this name.
  std::string parameter(std::string_view name) const;
};

struct JsonReply {
  int status = 200;
  std::string text;
};

struct FileReply {
  std::string type;
  std::string bytes;
  // If it is set, even to no name, the file is to be saved and not shown.
  std::optional<std::string> save_as;
  bool may_be_cached = false;
};

// A reader's place in a log of events. It never waits: the transport asks again when the log has news.
struct EventCursor {
  const EventLog* log = nullptr;
  std::uint64_t last_number = 0;
  std::optional<AnswerId> only;
  std::function<bool()> more_to_come = [] { return true; };
  std::function<bool()> is_cut_off = [] { return false; };
  bool in_a_crowd = false;  // It is one of very many, which may be served a moment later, all together.

  // Gives the next few events, which may be none, or nothing once the stream is over.
  std::optional<std::vector<std::shared_ptr<const Event>>> next();
};

// A reply that a job is working on. The job is stopped when the last copy of this is dropped.
struct LaterReply {
  // Gives nothing until the reply is ready. The transport asks again when the log wakes its readers.
  std::function<std::optional<JsonReply>()> take;
};

using ApiReply = std::variant<JsonReply, FileReply, EventCursor, LaterReply>;

}  // namespace seeit
