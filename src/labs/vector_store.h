#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/gguf/control_vector.h"
#include "store/setting_store.h"
#include "support/mutex.h"

namespace seeit {

// The user's steering vectors, which are kept among the settings. Any thread may call it.
class VectorStore {
 public:
  static constexpr std::size_t kMaxVectors = 100;

  struct Entry {
    std::string id;
    std::string name;
    std::string made_with;  // The identity of the weights, or nothing for an imported vector.
    std::vector<int> layers;
    std::optional<double> falls_apart_at;
    int width = 0;
  };

  explicit VectorStore(const SettingStore& settings) : settings_(settings) {}

  std::vector<Entry> list() const;
  // An id is unique among the vectors of one model, and the imported ones.
  std::optional<ControlVector> find(const std::string& id, const std::string& weights) const;
  Entry save(const std::string& id, const std::string& made_with, const ControlVector& vector);
  void remove(const std::string& id, const std::string& weights);

 private:
  const SettingStore& settings_;
  Mutex mutex_;  // It is held while the list is changed.
};

}  // namespace seeit
