#pragma once

#include <string>

#include "hub/client.h"
#include "support/progress.h"

namespace seeit::hub {

bool is_hub_id(std::string_view name);

// One model in the standard Hugging Face cache, which other programs share.
//
// It stays at the revision that the cache already has, and asks the hub only about files that the cache
// knows nothing of. So a model that worked yesterday starts today without a network, and unchanged.
class Repository {
 public:
  Repository(std::string id, Client& client, const Progress& progress);

  const std::string& id() const { return id_; }
  const std::string& revision() const { return commit_; }
  fs::path folder() const { return root_ / "snapshots" / commit_; }
  std::string wanted_revision() const { return commit_.empty() ? "main" : commit_; }
  // Lists the folders of all revisions that the cache has, with this one first.
  std::vector<fs::path> snapshots() const;

  // Another program may move main to a revision of which it fetches only a file or two. This goes back to the
  // newest snapshot that is whole, if main's is not.
  void stay_with(const std::function<bool(const fs::path&)>& is_whole);

  bool is_cached(const std::string& name) const { return !commit_.empty() && fs::exists(folder() / name); }
  // Makes sure that the cache has the file. Returns false if the model has no such file.
  bool try_fetch(const std::string& name);
  void fetch(const std::string& name);
  // Fetches a file that most models lack, and that another program's download may have left out. It does
  // without the file if the hub cannot be reached.
  void fetch_if_reachable(const std::string& name);

 private:
  fs::path absence_marker(const std::string& name) const { return root_ / ".no_exist" / commit_ / name; }
  void download(const RemoteFile& remote, const std::string& name, const fs::path& blob);

  std::string id_;
  Client& client_;
  const Progress& progress_;
  fs::path root_;
  std::string commit_;
};

}  // namespace seeit::hub
