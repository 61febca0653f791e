// The module's one way in. web/site/worker/core.ts is its caller.
#include "browser/program.h"

namespace seeit {
namespace {

host::Strings act(std::span<const std::string_view> call) {
  static BrowserProgram program;
  const std::string_view name = call[0];
  if (name == "respond") {
    ApiRequest request{.method = call[2], .path = call[3], .body = call[4]};
    for (std::size_t at = 5; at + 1 < call.size(); at += 2)
      request.parameters.emplace(call[at], call[at + 1]);
    return program.respond(std::string(call[1]), request);
  }
  if (name == "work") return {dump(or_null(program.work()))};
  if (name == "abandon") program.abandon(std::string(call[1]));
  if (name == "load") program.load(parse_json(call[1], "The model"));
  if (name == "report") program.report(parse_json(call[1], "The report"));
  if (name == "close") program.close();
  return {};
}

}  // namespace
}  // namespace seeit

extern "C" void seeit_call(const char* joined, std::size_t size) {
  using namespace seeit;
  try {
    const host::Strings result = act(host::split({joined, size}));
    host::call("return", std::vector<std::string_view>(result.begin(), result.end()));
  } catch (const std::exception& failure) {
    host::ask("throw", explain(failure));
  }
}
