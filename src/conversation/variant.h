#pragma once

#include <optional>
#include <string>

#include "conversation/edits.h"

namespace seeit {

// All that changes a model's scores, apart from the tokens that it is given.
struct Variant {
  std::string name;
  std::optional<std::string> revision;
  std::string precision;
  // A hash that stands for the weights, since two folders or servers can have one name. A model from the hub
  // needs none, as its revision is such a hash. Answers from the first release have none either.
  std::optional<std::string> fingerprint;

  Edits edits;

  // The same weights and precision, with no edits.
  Variant plain() const { return {name, revision, precision, fingerprint}; }
  // Equal for two variants only if they give the same scores.
  std::string identity() const;
  // The same for the weights alone, at any precision and under any edits.
  std::string weights() const { return Variant{name, revision, "", fingerprint}.identity(); }
  // The identity that this variant's answers have if they were stored with no fingerprint.
  std::string identity_by_name() const { return Variant{name, revision, precision}.identity(); }

  // Call the next three functions on an answer's variant, with the loaded model's as the argument.
  bool is(const Variant& loaded) const { return identity() == loaded.identity(); }
  bool may_be(const Variant& loaded) const { return is(loaded) || identity() == loaded.identity_by_name(); }
  // A token id means the same at any precision, and under any edits.
  bool has_the_tokens_of(Variant loaded) const;

  // The variant's name, with whatever else tells it from `other`: "SmolLM2-135M at int4".
  std::string name_beside(const Variant& other) const;
};

Json to_json(const Variant& variant);

}  // namespace seeit
