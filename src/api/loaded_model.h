#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/edited_engine.h"
#include "inspect/patch.h"
#include "inspect/replay.h"
#include "inspect/where.h"
#include "inspect/why/why.h"
#include "session/asker.h"
#include "support/job.h"
#include "support/recent.h"

namespace seeit {

// A study that outlives its job, so that a reload or a second tab goes on from what is measured.
template <class Study>
struct Shared {
  template <class... Arguments>
  explicit Shared(Engine& engine, Arguments&&... arguments)
      : study(engine, std::forward<Arguments>(arguments)...) {}

  Turn turn;  // A job holds this while it uses the study.
  Study study;
};

// One variant, with every cache of its figures.
struct VariantInUse {
  // The key is all the tokens that a study is about.
  template <class Study>
  using Studies = Recent<std::vector<TokenIds>, Shared<Study>>;

  explicit VariantInUse(std::shared_ptr<Engine> model) : engine(std::move(model)) {}

  std::shared_ptr<Engine> engine;
  Replayer replayer{*engine};
  Studies<Why> whys{16};
  // These keep every residual of their prompts, so there are few.
  Studies<Where> wheres{2};
  Studies<Patch> patches{2};
};

// A request holds on to its model, so that a switch can neither pull that away nor mix in another's figures.
class LoadedModel {
 public:
  LoadedModel(std::shared_ptr<Engine> model, std::string name, Session& session, MainLoop* loop)
      : engine(std::move(model)), source(std::move(name)), asker(*engine, session, loop) {}

  std::shared_ptr<VariantInUse> variant_with(const Edits& edits) {
    if (edits.empty()) return plain_;
    return edited_.find_or_add(edits.key(),
                               [&] { return std::make_shared<VariantInUse>(with_edits(engine, edits)); });
  }

  std::shared_ptr<Engine> engine;
  std::string source;  // Its name in the list of models.
  Asker asker;

 private:
  std::shared_ptr<VariantInUse> plain_ = std::make_shared<VariantInUse>(engine);
  Recent<std::string, VariantInUse> edited_{2};
};

}  // namespace seeit
