#pragma once

#include <cstdint>
#include <vector>

namespace seeit {

using TokenId = std::int32_t;
using TokenIds = std::vector<TokenId>;

}  // namespace seeit
