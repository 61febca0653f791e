#include "conversation/play.h"

#include "conversation/setup.h"

namespace seeit {
namespace {

constexpr std::size_t kMaxLorebooks = 64;

}  // namespace

std::vector<std::string> Play::files() const {
  std::vector<std::string> ids = lorebooks;
  if (character) ids.insert(ids.begin(), *character);
  if (prompts) ids.push_back(*prompts);
  return ids;
}

Play read_play(const Json& json) {
  require_fields(
      json, "play",
      {"character", "lorebooks", "prompts", "user", "greeting", "lore_budget", "scan_depth", "whole_words"});
  Play play;
  play.character = optional_field<std::string>(json, "character");
  play.lorebooks = field(json, "lorebooks", play.lorebooks);
  play.prompts = optional_field<std::string>(json, "prompts");
  if (auto user = field<std::string>(json, "user", ""); !user.empty()) play.user = std::move(user);
  play.greeting = field_between(json, "greeting", -1, INT32_MAX).value_or(play.greeting);
  play.lore_budget = field_between(json, "lore_budget", 0, Setup::kMaxContext);
  play.scan_depth = field_between(json, "scan_depth", 0, 1000).value_or(play.scan_depth);
  play.whole_words = field(json, "whole_words", play.whole_words);
  if (play.lorebooks.size() > kMaxLorebooks) throw Error("A book takes at most {} lorebooks.", kMaxLorebooks);
  return play;
}

Json to_json(const Play& play) {
  return {{"character", or_null(play.character)},
          {"lorebooks", play.lorebooks},
          {"prompts", or_null(play.prompts)},
          {"user", play.user},
          {"greeting", play.greeting},
          {"lore_budget", or_null(play.lore_budget)},
          {"scan_depth", play.scan_depth},
          {"whole_words", play.whole_words}};
}

}  // namespace seeit
