#include "book/imports/foreign_dials.h"

#include <algorithm>
#include <sstream>

#include "book/imports/foreign_names.h"
#include "sampling/dials_json.h"
#include "sampling/order.h"
#include "text/unicode.h"

namespace seeit {
namespace {

using Stages = std::vector<std::string>;

class DialReader {
 public:
  DialReader(Loose& fields, const Dials& start, RangeOfZero zero, Report& report)
      : fields_(fields), zero_(zero), report_(report), dials_(changed_dials(start)) {}

  Dials read() {
    for (const auto& [dial, names, per_unit] : kForeignNumbers) {
      const std::optional<double> value = fields_.number(names);
      // A top-k of -1 is off, as 0 is. So is any target below 0.
      const bool is_off =
          value < 0 && (dial == std::string_view("top_k") || dial == std::string_view("adaptive_target"));
      if (value && !is_off) set(dial, *value / per_unit);
    }
    if (const auto tokens = fields_.number({"repeat_last_n"})) set("repeat_last_n", *tokens);
    range("repeat_last_n", {"rep_pen_range", "repetition_penalty_range"});
    range("dry_penalty_last_n", {"dry_penalty_last_n"});
    if (const std::string text = fields_.text({"negative_prompt"}); !text.empty())
      set("cfg_negative_prompt", text);
    if (const Json& breakers = fields_.raw({"dry_sequence_breakers"}); !breakers.is_null())
      set("dry_sequence_breakers", breakers.is_string() ? list_in(breakers) : breakers);
    bans();
    dynamic_temperature();
    order();
    return read_dials(dials_);
  }

 private:
  static Json list_in(const std::string& text) {
    try {
      return parse_json(text, "");
    } catch (const Error&) {
      return text;  // The error comes later, when the dial is set to this text.
    }
  }

  void set(const char* dial, const Json& value) {
    try {
      read_dials({{dial, value}});
      dials_[dial] = value;
    } catch (const Error& refusal) {
      report_.leave(refusal.what());
    }
  }

  void range(const char* dial, Loose::Names names) {
    if (const auto tokens = fields_.number(names))
      set(dial, *tokens == 0 && zero_ == RangeOfZero::kWholeText ? -1 : *tokens);
  }

  // A request has a list. A preset has lines, of which those in quotes are phrases, and the others are
  // tokens.
  void bans() {
    std::vector<std::string> phrases = fields_.texts({"banned_strings", "banned_phrases"});
    const bool are_sent = fields_.flag({"send_banned_tokens"}) != false;
    for (const char* name : {"banned_tokens", "global_banned_tokens"}) {
      if (!are_sent || !fields_.holds_text(name) || fields_.holds_text("prompt")) continue;
      const BanLines lines = read_ban_lines(fields_.text({name}));
      phrases.insert(phrases.end(), lines.phrases.begin(), lines.phrases.end());
      if (!lines.others.empty())
        report_.leave(
            fmt::format(R"(The lines of "{}" that are not in quotes, which ban one model's tokens)", name));
    }
    if (!phrases.empty()) set("banned_phrases", phrases);
    if (const auto patterns = fields_.texts({"banned_patterns"}); !patterns.empty())
      set("banned_patterns", patterns);
  }

  void dynamic_temperature() {
    const std::optional<bool> on = fields_.flag({"dynatemp", "dynamic_temperature"});
    const auto low = fields_.number({"min_temp", "dynatemp_low", "dynatemp_min"});
    const auto high = fields_.number({"max_temp", "dynatemp_high", "dynatemp_max"});
    if (on == true && low && high) {
      set("temperature", (*low + *high) / 2);
      set("dynatemp_range", std::abs(*high - *low) / 2);
    }
    const auto range = fields_.number({"dynatemp_range"});
    if (range && on != false && !dials_.contains("dynatemp_range")) set("dynatemp_range", *range);
    const auto exponent = fields_.number({"dynatemp_exponent"});
    if (exponent && dials_.contains("dynatemp_range")) set("dynatemp_exponent", *exponent);
  }

  // Lists the preset's sampler stages that the funnel also has, without repeats.
  Stages stages_in(const char* field) {
    Stages stages;
    for (const std::string& theirs : fields_.texts({field})) {
      const auto* stage = std::ranges::find_if(kForeignStages, [&](const ForeignStage& known) {
        return theirs == known.ours || theirs == known.llama || theirs == *known.webui.begin() ||
               (known.kobold >= 0 && theirs == std::to_string(known.kobold));
      });
      if (stage != std::end(kForeignStages) && std::ranges::count(stages, stage->ours) == 0)
        stages.emplace_back(stage->ours);
    }
    return stages;
  }

  // A preset holds an order for each back end. llama.cpp's is taken first, since the wall follows llama.cpp.
  void order() {
    const std::optional<bool> temperature_last = fields_.flag({"temperature_last"});
    Stages stages;
    for (const auto& [field, whose] : {std::pair("samplers", "llama.cpp's"),
                                       {"sampler_priority", "text-generation-webui's"},
                                       {"sampler_order", "Kobold's"}}) {
      Stages listed = stages_in(field);
      if (listed.empty() || !stages.empty()) continue;
      stages = std::move(listed);
      report_.use(fmt::format("The order in \"{}\", which is {}", field, whose));
      if (field == std::string_view("sampler_priority") && temperature_last == true)
        std::ranges::stable_partition(
            stages, [](const std::string& name) { return name != "temperature" && name != "smoothing"; });
    }
    if (stages.empty() && temperature_last == false) {
      report_.use("Temperature first, as \"temperature_last\" says");
      stages = {"penalties", "dry", "temperature", "smoothing", "top_n_sigma"};
    }
    if (!stages.empty()) set_order(std::move(stages));
  }

  // A stage that the preset's order lacks goes after the one that it follows on the wall.
  void set_order(Stages stages) {
    const std::vector<std::string_view>& usual = order_of({}).stages;
    std::ptrdiff_t place = 0;
    for (const std::string_view name : usual) {
      auto found = std::ranges::find(stages, name);
      if (found == stages.end()) found = stages.emplace(stages.begin() + place, name);
      place = found - stages.begin() + 1;
    }
    if (!std::ranges::equal(stages, usual)) set("samplers", stages);
  }

  Loose& fields_;
  RangeOfZero zero_;
  Report& report_;
  Json dials_;
};

}  // namespace

BanLines read_ban_lines(const std::string& text) {
  BanLines read;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    const std::string_view core = trim(line);
    if (core.size() > 2 && core.starts_with('"') && core.ends_with('"')) {
      read.phrases.emplace_back(core.substr(1, core.size() - 2));
    } else if (!core.empty()) {
      read.others += line + "\n";
    }
  }
  return read;
}

Dials read_foreign_dials(Loose& fields, const Dials& dials, Report& report, RangeOfZero zero) {
  return DialReader(fields, dials, zero, report).read();
}

}  // namespace seeit
