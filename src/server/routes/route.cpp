#include "server/routes/route.h"

#include "sampling/dials_json.h"

namespace seeit {

Dials Call::dials_or(const Dials& fallback) const {
  return member(body, "dials").is_null() ? fallback : read_dials(member(body, "dials"));
}

Asking Call::asking(std::string question) const {
  return {.question = {.text = std::move(question),
                       .system = optional_field<std::string>(body, "system"),
                       .thinking = field(body, "thinking", false),
                       .raw = field(body, "raw", false)},
          .parent = optional_field<AnswerId>(body, "parent"),
          .setup = read_setup(member(body, "book"))};
}

http::Response reply(const Json& json, int status) {
  return {.status = status, .body = dump(json)};
}

}  // namespace seeit
