// KoboldCpp's chat route takes its own samplers beside OpenAI's fields.
#include "engine/served/adapters/openai.h"
#include "format/rules.h"
#include "sampling/dials_json.h"
#include "sampling/order.h"

namespace seeit {
namespace {

struct Names {
  const char* ours;
  const char* theirs = ours;
};

constexpr auto kKoboldDials = std::to_array<Names>({{"top_k"},
                                                    {"min_p"},
                                                    {"top_a"},
                                                    {"typical_p", "typical"},
                                                    {"tail_free", "tfs"},
                                                    {"top_n_sigma", "nsigma"},
                                                    {"xtc_probability"},
                                                    {"xtc_threshold"},
                                                    {"dynatemp_range"},
                                                    {"dynatemp_exponent"},
                                                    {"smoothing_factor"},
                                                    {"smoothing_curve"},
                                                    {"repeat_penalty", "rep_pen"},
                                                    {"dry_multiplier"},
                                                    {"dry_base"},
                                                    {"dry_allowed_length"},
                                                    {"dry_sequence_breakers"},
                                                    {"mirostat", "mirostat_mode"},
                                                    {"mirostat_tau"},
                                                    {"mirostat_eta"},
                                                    {"adaptive_target"},
                                                    {"adaptive_decay"},
                                                    {"banned_phrases", "banned_strings"}});

// Its numbers for the penalties, top-k, top-a, tail-free, typical-p, top-p with min-p, and temperature.
constexpr std::array kUsualOrder = {6, 0, 1, 3, 4, 2, 5};

class KoboldCpp : public OpenAi {
 public:
  KoboldCpp(const Connection& to, const Json& models) : OpenAi(to, models) {
    info.revision = "KoboldCpp";
    info.context = field(connection.get("/api/extra/true_max_context_length"), "value", info.context);
    context_ = info.context;
    // It sends odds only once the answer has ended.
    info.abilities = {.engine = "koboldcpp",
                      .label = "KoboldCpp",
                      .odds = false,
                      .own_tokens = false,
                      .goes_on = false,
                      .passes_on = true};
    has_only_dials({"temperature", "top_p", "presence_penalty", "repeat_last_n", "dry_penalty_last_n",
                    "schema", "grammar", "choices"});
    for (const Names& dial : kKoboldDials) info.abilities.missing_dials.erase(dial.ours);
  }

  std::pair<std::string, Json> request(const Trip& trip) const override {
    auto [path, body] = OpenAi::request(trip);
    const Dials& dials = trip.dials;
    const Json all = to_json(dials);
    for (const Names& dial : kKoboldDials) body[dial.theirs] = all[dial.ours];
    const int range = dials.repeat_last_n.value_or(order_of(dials).penalty_range);
    body.update({{"max_context_length", context_},
                 {"seed", trip.seed % INT32_MAX},
                 {"sampler_order", kUsualOrder},
                 {"rep_pen_slope", 1},
                 {"rep_pen_range", range_for_the_engine(range)},
                 {"dry_penalty_last_n", range_for_the_engine(dials.dry_penalty_last_n)}});
    if (!dials.grammar.empty()) body["grammar"] = dials.grammar;
    if (!dials.choices.empty()) body["grammar"] = choices_as_gbnf(dials.choices);
    // A range of 0 switches a stage off here, but not there.
    if (range == 0) body.update({{"rep_pen", 1}, {"presence_penalty", 0}});
    if (dials.dry_penalty_last_n == 0) body["dry_multiplier"] = 0;
    if (dials.greedy())
      body.update(
          {{"mirostat_mode", 0}, {"dynatemp_range", 0}, {"xtc_probability", 0}, {"adaptive_target", -1}});
    return {path, body};
  }

  bool ask_otherwise(std::string_view) override { return false; }

 private:
  int context_ = 0;
};

}  // namespace

std::unique_ptr<Adapter> adapt_koboldcpp(const Connection& connection, const Json& models) {
  return std::make_unique<KoboldCpp>(connection, models);
}

}  // namespace seeit
