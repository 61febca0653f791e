#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "support/json.h"
#include "text/message.h"

namespace seeit {

// Fields of a client's request that changed nothing, all for one reason.
struct IdleFields {
  std::vector<std::string> fields;
  std::string why;
};

// What a client's previous request held and its new one lacks.
struct FellOut {
  int count = 0;
  std::vector<Message> first_texts;
};

// A client asked for the answer, through /v1/.
struct ClientOrigin {
  std::string endpoint;
  std::vector<IdleFields> no_effect;
  FellOut fell_out;
  std::vector<std::string> passed_on;  // The fields that went to the served engine unchanged.
  bool hides_funnel = false;           // Some passed-on fields are samplers, so the funnel is unknown.
};

// A message of an imported chat, kept so that an export can give it back.
struct ImportedMessage {
  std::optional<std::string> name;
  std::optional<bool> is_user;
  std::optional<bool> is_system;
  Json send_date;                   // Kept in whatever form the other program wrote it.
  std::optional<std::string> text;  // Unset if the message is the answer's whole question.
};

// The answer came from an imported chat, and has no tokens.
struct ImportedOrigin {
  std::optional<std::string> name;
  Json send_date;
  std::optional<int> swipe;
  std::vector<ImportedMessage> before;  // The messages since the character last spoke.
  bool unanswered = false;              // The chat ended with those, so the answer is empty.
};

// The user asked for the answer, on the wall or through the API.
struct WallOrigin {};

using Origin = std::variant<WallOrigin, ClientOrigin, ImportedOrigin>;

// Null for the wall.
Json to_json(const Origin& origin);
Origin read_origin(const Json& json);

}  // namespace seeit
