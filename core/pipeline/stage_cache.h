#pragma once

#include <memory>
#include <mutex>

#include <QCache>
#include <QHash>

namespace ads {

// One stage's results by key. It holds the most recently used within a memory limit, and also finds
// those that a caller still holds, however large. An empty key is never kept. Threads may share it.
template <typename Value>
class StageCache {
 public:
  using Shared = std::shared_ptr<const Value>;

  explicit StageCache(qsizetype bytes) : recent_(bytes) {}

  Shared find(const QString& key) {
    const std::scoped_lock lock(mutex_);
    if (const Shared* found = recent_.object(key)) return *found;
    return in_use_.value(key).lock();
  }

  Shared keep(const QString& key, Value value, size_t bytes) {
    Shared shared = std::make_shared<const Value>(std::move(value));
    if (key.isEmpty()) return shared;
    const std::scoped_lock lock(mutex_);
    recent_.insert(key, new Shared(shared), static_cast<qsizetype>(bytes) + kOverhead);
    in_use_.removeIf([](const auto& entry) { return entry.value().expired(); });
    in_use_.insert(key, shared);
    return shared;
  }

 private:
  static constexpr qsizetype kOverhead = 8 << 10;  // So that small values are bounded in number.

  std::mutex mutex_;
  QCache<QString, Shared> recent_;
  QHash<QString, std::weak_ptr<const Value>> in_use_;
};

}  // namespace ads
