#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "conversation/answer.h"
#include "engine/engine_server.h"
#include "engine/format_watch.h"
#include "engine/reading.h"
#include "support/json.h"
#include "support/runner.h"
#include "support/task.h"
#include "text/chat_template.h"
#include "text/tokenizer.h"

namespace seeit {

class Transformer;
struct Weights;

// What an engine can do. The page offers only what it can do, and says why the rest is off.
struct Abilities {
  std::string engine = "builtin";
  std::string label = "The built-in engine";
  std::vector<std::string> orders = {"wall"};        // If the order is no dial, it is one of these.
  std::map<std::string, std::string> missing_dials;  // It gives the reason for each.
  bool lists_end_tokens = true;                      // Otherwise any special token may end an answer.
  bool odds = true;
  bool own_tokens = true;  // Otherwise ids and counts come from a stand-in tokenizer.
  bool goes_on = true;     // It can go on from the middle of an answer.
  // It may have samplers that we do not know of, so a client's fields go to it unread.
  bool passes_on = false;
  bool own_sampler = false;  // Its sampler picks the tokens, with dice that we cannot see.
  // Every token is known from the start, and any ids can be a prompt. A server names its tokens only as they
  // come up.
  bool whole_vocabulary = true;
  bool costs_requests = false;  // Each answer is a request to a server, which may be shared or paid for.
  ReadingAbilities reads;
  std::optional<std::string> how_to_read_more;  // Set if a flag of the server's would give every score.
};

// What an engine has loaded. A figure that a served engine does not give is 0.
struct ModelInfo {
  std::string name;
  std::string hub_id;
  std::optional<std::string> revision;
  std::optional<std::string> fingerprint;  // See Variant.
  std::string served_from;                 // The file that a server says it has loaded.
  std::string architecture;
  std::string precision;
  Edits edits;
  bool one_precision = false;        // If so, it is a packed copy that holds no other precision.
  std::vector<std::string> widened;  // These block types of its file take more room in memory.
  std::string kernels;
  int threads = 0;
  std::uint64_t weight_count = 0;
  std::uint64_t weight_bytes = 0;
  std::uint64_t active_weight_count = 0;  // One token uses only these, since it goes to few of the experts.
  std::uint64_t active_weight_bytes = 0;
  std::uint64_t output_bytes = 0;  // This part of the weights is read only to score a token.
  std::uint64_t kv_bytes_per_token = 0;
  std::uint64_t state_bytes = 0;  // The layers with no attention keep this much, however long the text.
  int layers = 0;
  std::vector<MixerKind> mixers;  // There is one for each layer.
  ExpertsShape experts;
  bool text_only = false;  // The model also sees pictures, and that part is left out.
  // Attending to one earlier token costs this share of a pass through the weights.
  double attention_share = 0;
  int vocabulary = 0;
  int context = 0;
  TokenIds end_tokens;  // The one that closes a message comes first.
  std::optional<Dials> makers_dials;
  bool chats = false;  // A base model only continues text.
  bool thinks = false;
  Abilities abilities;
};

// Returns these dials with each one that the engine lacks switched off.
Dials usable_dials(Dials dials, const ModelInfo& info);

// An answer that ignored its format would look right, so this throws if the engine lacks that kind.
void require_format(const Dials& dials, const ModelInfo& info);

// The dials with which our funnel does what the engine's own sampler does.
Dials dials_as_run(const Dials& wanted, const ModelInfo& info);

// How fast an answer may come.
struct Pace {
  bool paused = false;
  std::chrono::milliseconds delay{0};  // The least time from one token to the next.
};

struct Request {
  TokenIds prompt;
  TokenIds negative_prompt;  // Only CFG uses it.
  Dials dials;
  std::uint32_t seed = 0;
  std::optional<int> context;  // It may shrink the model's own context.
  Leash leash;
  int guesses = kTopGuesses;  // Guesses past the usual few go in a token's `more`.
  ToolOffer tools;
  std::string prefill;  // The prompt ends with it, and a format begins with it.

  // To go on from an earlier answer, give its tokens and the state in which they left the sampler and the
  // clock.
  TokenIds written;
  SamplerState state;
  Timing timing;

  // Tokens picked by hand. They come first, and are scored like any others.
  TokenIds forced;
  bool ends_after_forced = false;

  // Fields for a server that `passes_on`. If some are samplers, the odds after the dials are unknown.
  Json passed_on;
  bool hides_funnel = false;

  // A served engine ignores these two.
  bool fresh = false;            // The whole prompt runs, even if the KV cache has it.
  std::shared_ptr<Trace> trace;  // The pass that predicts the last token fills it in.

  // As in a Reading.
  Edits edits;
  std::optional<TokenId> rival;
  std::shared_ptr<Recording> recording;
  std::shared_ptr<Rerun> rerun;

  Pace pace;
  bool background = false;  // It runs only while no watched answer needs the model.
  bool trial = false;  // Its tokens will not be asked for again, so they must push no chat out of the cache.
  Clock::time_point asked_at = Clock::now();
};

inline int context_for(const Request& request, const ModelInfo& info) {
  return std::min(request.context.value_or(info.context), info.context);
}

struct Prefill {
  int done = 0;
  int total = 0;
  double ms_left = 0;  // It is estimated from the speed so far.
};

// The engine calls these on its threads, one at a time for each answer. on_end comes exactly once, and last.
struct Listener {
  std::function<void(const Prefill&)> on_prefill = [](const Prefill&) {};
  std::function<void(Token, const Timing&)> on_token = [](const Token&, const Timing&) {};
  std::function<void(Ending)> on_end = [](const Ending&) {};
};

// A handle on an answer that is being written. Any thread may use it while the engine lives.
class Control {
 public:
  virtual ~Control() = default;
  virtual void stop() = 0;
  virtual void set_pace(Pace pace) = 0;
  // Lets a paused answer write one token.
  virtual void step() = 0;
};

// All that the rest of the program knows of whatever runs the model. Any thread may call it.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual const ModelInfo& info() const = 0;
  virtual const Vocabulary& tokenizer() const = 0;
  virtual const ChatTemplate* chat_template() const = 0;  // A base model has none.

  // Throws at once if the request cannot run. Otherwise the listener hears the rest.
  virtual std::shared_ptr<Control> generate(Request request, Listener listener) = 0;

  // Gives a readout for each reading. Those of one batch share passes, and the tokens that they begin with.
  // Ask only for what the engine's abilities offer.
  virtual Task<std::vector<Readout>> read(std::vector<Reading> batch) = 0;

  // Null where a server runs the model.
  virtual const Transformer* model() const { return nullptr; }
  // Null for the built-in engine.
  virtual EngineServer* server() const { return nullptr; }

  // Null if there is no format and there are no tools. It needs every token's text, which a server has given
  // only once it has given every score.
  virtual std::shared_ptr<const Format> format_for(const Dials& dials, const ToolOffer& tools) const {
    return formats_.get(dials, tools, *this);
  }

  const ReadingAbilities& reads() const { return info().abilities.reads; }

 private:
  mutable FormatCache formats_;
};

// A batch of one.
Task<Readout> read(Engine& engine, Reading reading);

// The error for a feature that has to see more than this engine shows.
Error shows_too_little(const Engine& engine);

// Each throws such an error if the engine's readings lack that part.
void require_every_score(const Engine& engine);
void require_layers(const Engine& engine);
void require_text_odds(const Engine& engine);

const Transformer& require_model(const Engine& engine);
const Weights& require_weights(const Engine& engine);
// Throws unless the engine can run these edits.
void require_editable(const Engine& engine, const Edits& edits);

}  // namespace seeit
