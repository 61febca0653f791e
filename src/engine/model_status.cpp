#include "engine/model_status.h"

namespace seeit {

ReadyModel::ReadyModel(const Engine& engine, std::string source, std::optional<std::string> system_prompt)
    : info(engine.info()), source(std::move(source)), system_prompt(std::move(system_prompt)) {
  if (const EngineServer* server = engine.server()) host = server->place().host;
}

}  // namespace seeit
