#include "app/serve/channel.h"

#include <cerrno>
#include <thread>

#include <QJsonDocument>

#include <poll.h>
#include <unistd.h>

#include "app/commands.h"
#include "core/image/decoder.h"
#include "core/store/json_fields.h"

namespace ads {
namespace {

constexpr qsizetype kLongestLine = 1 << 20;
constexpr size_t kMostArrays = 4;  // Two images and their masks.

void end_with_reader(int descriptor) {
  pollfd watched{descriptor, 0, 0};  // Errors and hang-ups need no asking for.
  while (poll(&watched, 1, -1) < 0 && errno == EINTR) {
  }
  _exit(kDone);
}

cv::Mat array_described(const Field& field) {
  const std::vector<Field> shape = field["shape"].items();
  const int channels = shape.size() == 3 ? cvRound(shape[2].number(3, 4)) : 1;
  if (shape.size() != 2 && shape.size() != 3) throw field["shape"].invalid();
  static const std::map<QString, int> kDepths{{"uint8", CV_8U},
                                              {"int8", CV_8S},
                                              {"uint16", CV_16U},
                                              {"int32", CV_32S},
                                              {"float32", CV_32F}};
  const auto depth = kDepths.find(field["type"].text());
  if (depth == kDepths.end()) throw field["type"].invalid();
  const cv::Size size =
      checked_size(field["name"].text(), cvRound(shape[1].number()), cvRound(shape[0].number()));
  return {size, CV_MAKETYPE(depth->second, channels)};
}

}  // namespace

Channel::Channel() : out_(fdopen(dup(STDOUT_FILENO), "w")) {
  if (out_ == nullptr) throw Error("Cannot write to standard output: " + qt_error_string() + '.');
  dup2(STDERR_FILENO, STDOUT_FILENO);
  std::thread(end_with_reader, fileno(out_)).detach();
}

std::optional<Message> Channel::receive() {
  QByteArray line;
  for (int byte = std::fgetc(in_); byte != '\n'; byte = std::fgetc(in_)) {
    if (byte == EOF && line.isEmpty()) return std::nullopt;
    if (byte == EOF) throw Error("A request is cut short.");
    if (line.size() == kLongestLine) throw Error("A request's line is longer than 1 MiB.");
    line += static_cast<char>(byte);
  }
  const QJsonDocument json = QJsonDocument::fromJson(line);
  if (!json.isObject()) throw Error("A request is not a JSON object.");

  Message message{json.object()};
  const Field listed = Field(message.fields)["arrays"];
  if (listed.absent()) return message;
  if (listed.items().size() > kMostArrays) throw listed.invalid();
  for (const Field& field : listed.items()) {
    const cv::Mat array = message.arrays[field["name"].text()] = array_described(field);
    if (std::fread(array.data, array.elemSize(), array.total(), in_) != array.total()) {
      throw Error("A request is cut short.");
    }
  }
  return message;
}

void Channel::send(const Message& message) {
  QJsonArray listed;
  for (const auto& [name, array] : message.arrays) {
    QJsonArray shape{array.rows, array.cols};
    if (array.channels() > 1) shape.append(array.channels());
    listed.append(QJsonObject{
        {"name", name}, {"shape", shape}, {"type", array.depth() == CV_8U ? "uint8" : "float32"}});
  }
  QJsonObject fields = message.fields;
  fields["arrays"] = listed;
  const QByteArray line = QJsonDocument(fields).toJson(QJsonDocument::Compact) + '\n';
  std::fwrite(line.constData(), 1, line.size(), out_);
  for (const auto& [name, array] : message.arrays) {
    const cv::Mat packed = array.isContinuous() ? array : array.clone();
    std::fwrite(packed.data, packed.elemSize(), packed.total(), out_);
  }
  if (std::fflush(out_) != 0 || std::ferror(out_) != 0) {
    throw Error("Cannot write to standard output: " + qt_error_string() + '.');
  }
}

}  // namespace ads
