#include "book/imports/preset_export.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "book/imports/foreign_dials.h"
#include "book/imports/foreign_names.h"
#include "book/imports/preset.h"
#include "sampling/dial_table.h"
#include "sampling/dials_json.h"
#include "sampling/order.h"
#include "text/unicode.h"

namespace seeit {
namespace {

// Back ends agree on neither 0 nor -1, so the whole text is written as the most that SillyTavern's sliders
// take.
constexpr int kLongestRange = 8192;

Dials dials_in(const Json& preset) {
  Report unheard;
  return read_foreign_preset(preset, unheard).dials;
}

int penalty_range(const Dials& dials) {
  return dials.repeat_last_n.value_or(order_of(dials).penalty_range);
}

bool has_penalty(const Dials& dials) {
  return dials.repeat_penalty != 1 || dials.frequency_penalty != 0 || dials.presence_penalty != 0;
}

// Whether the stages that are on in `dials` run in the same order under `other`.
bool same_order(const Dials& dials, const Dials& other) {
  Dials reordered = dials;
  std::tie(reordered.order, reordered.samplers) = std::tie(other.order, other.samplers);
  return active_stages(dials) == active_stages(reordered);
}

// Read write() first.
class Writer {
 public:
  Writer(const Dials& dials, Json& preset)
      : dials_(dials),
        preset_(preset),
        is_new_(preset.empty()),
        takes_any_field_(is_new_ || (preset.contains("temp") && !preset.contains("typical"))),
        before_(dials_in(preset)),
        now_json_(to_json(dials)),
        before_json_(to_json(before_)) {}

  std::vector<std::string> write() && {
    for (const auto& [dial, names, per_unit] : kForeignNumbers) {
      if (changed({dial}))
        put(names, per_unit == 1 ? now_json_[dial] : Json(now_json_[dial].get<double>() * per_unit));
    }
    if (changed({"max_tokens"})) put({"genamt", "openai_max_tokens", "amount_gen"}, dials_.max_tokens);
    if (changed({"cfg_negative_prompt"})) put({"negative_prompt"}, dials_.cfg_negative_prompt);
    if (changed({"dry_sequence_breakers"}))
      put({"dry_sequence_breakers"}, dump(dials_.dry_sequence_breakers));
    if (changed({"banned_phrases"})) bans();
    if (dials_.banned_patterns != before_.banned_patterns && put({"banned_patterns"}, dials_.banned_patterns))
      notes_.insert("SillyTavern has no banned patterns, so only See It Think reads those from the file.");
    if (changed({"temperature", "dynatemp_range", "dynatemp_exponent"})) dynamic_temperature();
    // We read a range of 0 as the whole text, but llama.cpp reads it as off. A tuned preset must leave no
    // doubt.
    const bool tuned = dials_ != before_;
    if ((tuned && has_penalty(dials_) && penalty_range(dials_) < 0) ||
        changed({"repeat_penalty", "frequency_penalty", "presence_penalty"}) ||
        penalty_range(dials_) != penalty_range(before_))
      range({"rep_pen_range", "repetition_penalty_range"}, penalty_range(dials_), has_penalty(dials_));
    if ((tuned && dials_.dry_multiplier != 0 && dials_.dry_penalty_last_n < 0) ||
        changed({"dry_multiplier", "dry_penalty_last_n"}))
      range({"dry_penalty_last_n"}, dials_.dry_penalty_last_n, dials_.dry_multiplier != 0);
    if (is_new_ || !same_order(dials_, before_) ||
        (dials_.adaptive_target >= 0 && before_.adaptive_target < 0))
      order();
    note_what_is_lost();
    return {notes_.begin(), notes_.end()};
  }

 private:
  bool changed(Loose::Names dials) const {
    return is_new_ ||
           std::ranges::any_of(dials, [&](auto dial) { return now_json_[dial] != before_json_[dial]; });
  }

  // Only a preset for text completion has a place for every sampler. The others keep to the fields they have.
  bool put(Loose::Names names, const Json& value) {
    bool placed = false;
    for (const std::string_view name : names) {
      if (!preset_.contains(name)) continue;
      preset_[name] = value;
      placed = true;
    }
    if (!placed && takes_any_field_) preset_[*names.begin()] = value;
    return placed || takes_any_field_;
  }

  // The lines that ban tokens stay as they are.
  void bans() {
    const auto others_in = [&](const char* name) {
      return member(preset_, name).is_string() ? read_ban_lines(preset_[name]).others : "";
    };
    std::string lines = others_in("banned_tokens");
    for (const std::string& phrase : dials_.banned_phrases) {
      if (phrase.find('\n') == std::string::npos) lines += fmt::format("\"{}\"\n", phrase);
    }
    put({"banned_tokens"}, trim(lines));
    if (preset_.contains("global_banned_tokens"))
      put({"global_banned_tokens"}, trim(others_in("global_banned_tokens")));
    if (!dials_.banned_phrases.empty()) put({"send_banned_tokens"}, true);
  }

  void dynamic_temperature() {
    const bool on = dials_.dynatemp_range > 0;
    if (is_new_ || on != (before_.dynatemp_range > 0)) put({"dynatemp"}, on);
    if (changed({"dynatemp_exponent"})) put({"dynatemp_exponent"}, dials_.dynatemp_exponent);
    if (!on) return;
    put({"min_temp"}, std::max(0.0, dials_.temperature - dials_.dynatemp_range));
    put({"max_temp"}, dials_.temperature + dials_.dynatemp_range);
  }

  void range(Loose::Names names, int tokens, bool in_use) {
    if (!put(names, tokens >= 0 ? tokens : in_use ? kLongestRange : 0) || !in_use) return;
    if (tokens < 0)
      notes_.insert(fmt::format("A range of the whole text is written as {} tokens.", kLongestRange));
    if (tokens == 0)
      notes_.insert("A range of 0 is off on llama.cpp, but the whole text on some other back ends.");
  }

  // A preset holds an order for each back end.
  void order() {
    const std::vector<std::string_view>& usual = order_of(dials_).stages;
    Json llama;
    Json webui;
    Json kobold;
    std::vector<std::string_view> names(dials_.samplers.begin(), dials_.samplers.end());
    names.insert(names.end(), usual.begin(), usual.end());
    std::set<std::string_view> placed;
    for (const std::string_view name : names) {
      const auto* stage = std::ranges::find_if(kForeignStages, [&](const ForeignStage& known) {
        return name == known.ours || name == known.llama;
      });
      if (stage == std::end(kForeignStages) || !placed.insert(stage->ours).second) continue;
      if (!stage->llama.empty()) llama.push_back(stage->llama);
      for (const std::string_view theirs : stage->webui) webui.push_back(theirs);
      if (stage->kobold >= 0) kobold.push_back(stage->kobold);
    }
    // These two back ends run it only if it is listed.
    llama.push_back("adaptive_p");
    webui.push_back("adaptive_p");
    put({"samplers"}, llama);
    put({"sampler_priority"}, webui);
    put({"sampler_order"}, kobold);
    put({"temperature_last"}, false);  // If true, this field would overrule the order above.
  }

  // Reading the file back shows what did not get into it.
  void note_what_is_lost() {
    const Dials read = dials_in(preset_);
    const Json read_json = to_json(read);
    std::vector<std::string_view> lost;
    for (const DialDefinition& dial : dial_table()) {
      const Json& ours = now_json_[dial.name];
      const Json& theirs = read_json[dial.name];
      const bool same = ours.is_number() && theirs.is_number()
                            ? std::abs(ours.get<double>() - theirs.get<double>()) < 1e-9
                            : ours == theirs;
      if (!same && dial.group != "Order" && !dial.name.ends_with("last_n")) lost.push_back(dial.label);
    }
    if (!same_order(dials_, read)) lost.emplace_back("the order of the stages");
    if (!lost.empty())
      notes_.insert(fmt::format("Such a preset has no exact place for: {}.", fmt::join(lost, ", ")));
  }

  const Dials& dials_;
  Json& preset_;
  const bool is_new_;
  const bool takes_any_field_;
  const Dials before_;
  const Json now_json_;
  const Json before_json_;
  std::set<std::string> notes_;
};

}  // namespace

ExportedPreset export_preset(const Dials& dials, Json base) {
  if (base.is_null()) base = Json::object();
  Json& preset = !is_preset(base) && is_master_export(base) ? base["preset"] : base;
  std::vector<std::string> notes = Writer(dials, preset).write();
  return {std::move(base), std::move(notes)};
}

}  // namespace seeit
