#pragma once

#include <list>

#include "app/serve/channel.h"
#include "core/analysis/inspection/setup.h"

namespace ads {

// Answers the requests on inspections; docs/python.md lists them. It keeps the last few references
// loaded, and asks the client for one that it does not have.
class Inspections {
 public:
  Inspections(EngineSource engines, Method method, Convention convention)
      : runner_{pipeline_, std::move(engines)},
        method_(std::move(method)),
        convention_(convention) {}
  Q_DISABLE_COPY_MOVE(Inspections)

  // None for a request of another kind.
  std::optional<Message> answer(const QString& task, const Message& request);

 private:
  Message learn(const Message& request);
  std::optional<Inspector> inspector_of(const Message& request);
  const Inspector& keep(const Inspector& inspector);
  Message judge(const Inspector& inspector, const Message& request) const;

  Pipeline pipeline_;
  Runner runner_;
  Method method_;
  Convention convention_;
  std::map<QString, cv::Mat> held_;  // Arrays for the next reference, by their names.
  std::list<Inspector> loaded_;      // The last one used is first.
};

}  // namespace ads
