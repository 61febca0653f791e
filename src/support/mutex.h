#pragma once

#include <mutex>

// With these marks, Clang refuses to compile code that touches guarded data without holding its mutex.
#ifdef __clang__
#define SEEIT_THREAD_SAFETY(attribute) __attribute__((attribute))
#else
#define SEEIT_THREAD_SAFETY(attribute)
#endif
#define GUARDED_BY(mutex) SEEIT_THREAD_SAFETY(guarded_by(mutex))
#define REQUIRES(mutex) SEEIT_THREAD_SAFETY(requires_capability(mutex))

namespace seeit {

// The standard library's mutex and lock carry no such marks, so these two stand in for them.
class SEEIT_THREAD_SAFETY(capability("mutex")) Mutex {
 public:
  void lock() SEEIT_THREAD_SAFETY(acquire_capability()) { mutex_.lock(); }
  void unlock() SEEIT_THREAD_SAFETY(release_capability()) { mutex_.unlock(); }

 private:
  std::mutex mutex_;
};

class SEEIT_THREAD_SAFETY(scoped_lockable) Lock {
 public:
  explicit Lock(Mutex& mutex) SEEIT_THREAD_SAFETY(acquire_capability(mutex)) : lock_(mutex) {}
  ~Lock() SEEIT_THREAD_SAFETY(release_capability()) = default;

  void unlock() SEEIT_THREAD_SAFETY(release_capability()) { lock_.unlock(); }
  void lock() SEEIT_THREAD_SAFETY(acquire_capability()) { lock_.lock(); }

 private:
  std::unique_lock<Mutex> lock_;
};

}  // namespace seeit
