#include "server/routes/route.h"

#include "sampling/dials_json.h"

namespace seeit {

Dials Call::dials_or(const Dials& fallback) const {
  return member(body, "dials").is_null() ? fallback : read_dials(member(body, "dials"));
}

Asking Call::asking(std::string question) const {
  Asking asking{.question = {.text = std::move(question),
                             .system = optional_field<std::string>(body, "system"),
                             .thinking = field(body, "thinking", false),
                             .raw = field(body, "raw", false)},
                .parent = optional_field<AnswerId>(body, "parent"),
                .setup = read_setup(member(body, "book"))};
  // A book may come back as an answer gave it, and these are not the caller's to set.
  asking.setup.inserts.clear();
  asking.setup.from_client = false;
  if (asking.setup.play) asking.cast = api.collection.cast_of(*asking.setup.play);
  return asking;
}

http::Response reply(const Json& json, int status) {
  return {.status = status, .body = dump(json)};
}

}  // namespace seeit
