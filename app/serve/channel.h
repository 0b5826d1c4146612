#pragma once

#include <cstdio>
#include <map>
#include <optional>

#include <QJsonObject>

#include <opencv2/core.hpp>

namespace ads {

// A line of JSON, and then the bytes of the arrays that it lists.
struct Message {
  QJsonObject fields = {};
  std::map<QString, cv::Mat> arrays = {};  // Bytes or, in replies, 32-bit floats too.
};

// Messages over standard input and output. Whatever a library prints goes to standard error from
// then on, and the program ends as soon as nobody reads its replies, even in the midst of work.
class Channel {
 public:
  Channel();

  // None at the end of the input. After an Error, the next message's start is unknown.
  std::optional<Message> receive();
  void send(const Message& message);

 private:
  std::FILE* in_ = stdin;
  std::FILE* out_;
};

}  // namespace ads
