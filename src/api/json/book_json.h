#pragma once

#include "book/count.h"
#include "support/json.h"

namespace seeit {

Json to_json(const BookDescription& book);

}  // namespace seeit
