#pragma once

#include "api/route.h"

namespace seeit {

// Starts the answer that the call's body asks for. The body is an AskRequest of docs/openapi.yaml.
AnswerId start_answer(const Call& call);

}  // namespace seeit
