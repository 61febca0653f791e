#pragma once

#include "api/import_file.h"
#include "support/json.h"

namespace seeit {

Json to_json(const std::vector<ListedConversation>& conversations);
Json to_json(const ListedFile& file);
Json to_json(const ImportResult& result);

}  // namespace seeit
