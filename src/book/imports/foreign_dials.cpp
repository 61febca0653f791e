#include "book/imports/foreign_dials.h"

#include <algorithm>
#include <map>

#include "sampling/dials_json.h"
#include "sampling/order.h"

namespace seeit {
namespace {

using Stages = std::vector<std::string>;

class DialReader {
 public:
  DialReader(Loose& fields, const Dials& start, Report& report)
      : fields_(fields), report_(report), dials_(changed_dials(start)) {}

  Dials read() {
    number("temperature", {"temp", "temperature"});
    number("top_p", {"top_p"});
    number("min_p", {"min_p"});
    number("top_a", {"top_a"});
    number("typical_p", {"typical_p", "typical"});
    number("tail_free", {"tfs", "tfs_z"});
    number("top_n_sigma", {"nsigma", "top_n_sigma"});
    number("epsilon", {"epsilon_cutoff"}, 10'000);
    number("eta", {"eta_cutoff"}, 10'000);
    number("repeat_penalty", {"rep_pen", "repetition_penalty", "repeat_penalty"});
    number("frequency_penalty", {"freq_pen", "frequency_penalty"});
    number("presence_penalty", {"presence_pen", "presence_penalty"});
    number("mirostat", {"mirostat_mode", "mirostat"});
    number("cfg_scale", {"guidance_scale", "cfg_scale"});
    for (const char* same :
         {"xtc_probability", "xtc_threshold", "smoothing_factor", "smoothing_curve", "mirostat_tau",
          "mirostat_eta", "dry_multiplier", "dry_base", "dry_allowed_length", "repeat_last_n"})
      number(same, {same});
    if (const auto k = fields_.number({"top_k"})) set("top_k", std::max(*k, 0.0));
    // To SillyTavern a range of 0 is the whole text.
    if (const auto range = fields_.number({"rep_pen_range", "repetition_penalty_range"}))
      set("repeat_last_n", *range == 0 ? -1 : *range);
    if (const auto range = fields_.number({"dry_penalty_last_n"}))
      set("dry_penalty_last_n", *range == 0 ? -1 : *range);
    if (const std::string text = fields_.text({"negative_prompt"}); !text.empty())
      set("cfg_negative_prompt", text);
    if (const Json& breakers = fields_.raw({"dry_sequence_breakers"}); !breakers.is_null())
      set("dry_sequence_breakers", breakers.is_string() ? list_in(breakers) : breakers);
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

  void number(const char* dial, Loose::Names names, double per_unit = 1) {
    if (const auto value = fields_.number(names)) set(dial, *value / per_unit);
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
    static const std::map<std::string, std::string> ours = {{"0", "top_k"},
                                                            {"1", "top_a"},
                                                            {"2", "top_p"},
                                                            {"3", "tail_free"},
                                                            {"4", "typical_p"},
                                                            {"5", "temperature"},
                                                            {"6", "penalties"},
                                                            {"tfs_z", "tail_free"},
                                                            {"tfs", "tail_free"},
                                                            {"typ_p", "typical_p"},
                                                            {"eta_cutoff", "eta"},
                                                            {"epsilon_cutoff", "epsilon"},
                                                            {"repetition_penalty", "penalties"},
                                                            {"quadratic_sampling", "smoothing"}};
    Stages stages;
    for (const std::string& theirs : fields_.texts({field})) {
      const std::string& name = ours.contains(theirs) ? ours.at(theirs) : theirs;
      if (std::ranges::count(order_of({}).stages, name) > 0 && std::ranges::count(stages, name) == 0)
        stages.push_back(name);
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
  Report& report_;
  Json dials_;
};

}  // namespace

Dials read_foreign_dials(Loose& fields, const Dials& dials, Report& report) {
  return DialReader(fields, dials, report).read();
}

}  // namespace seeit
