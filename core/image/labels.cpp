#include "core/image/labels.h"

#include <algorithm>
#include <unordered_map>

#include <QRegularExpression>

namespace ads {
namespace {

constexpr size_t kMostLabels = 65536;

// Turns the rows into the numbers of their labels.
class LabelNumbers {
 public:
  // `coarse` merges near values, for a file with too many to be labels.
  LabelNumbers(const RawImage& raw, bool coarse) : values_(raw.values), coarse_(coarse) {
    if (values_.depth() == CV_8U) return;
    cv::Mat numbers = values_.reshape(1);
    if (numbers.depth() == CV_32F) cv::patchNaNs(numbers);
    double lowest = 0;
    double highest = 0;
    cv::minMaxLoc(numbers, &lowest, &highest);
    const auto fractional = [](float value) { return value != std::floor(value); };
    rescales_ = coarse || std::max(-lowest, highest) >= kColourLabel ||
                (values_.channels() > 1 && (highest > 255 || lowest < 0)) ||
                (numbers.depth() == CV_32F &&
                 std::any_of(numbers.begin<float>(), numbers.end<float>(), fractional));
    if (!rescales_ || highest <= 0) return;
    // Signed scores, such as a network's logits, are object where they are above 0.
    const bool scores = lowest < -0.1 * highest;
    scale_ = (scores ? 127 : 255) / highest;
    offset_ = scores ? 127.5 : 0;
  }

  bool are_whole() const { return !coarse_ && (!rescales_ || values_.depth() != CV_32F); }

  cv::Mat1i row(int y) const {
    if (values_.channels() == 1 && !rescales_) return values_.row(y);
    cv::Mat bytes;
    values_.row(y).convertTo(bytes, CV_8U, scale_, offset_);
    if (bytes.channels() == 1) return bytes;
    cv::Mat1i numbers(bytes.size());
    for (int x = 0; x < bytes.cols; ++x) {
      const uchar* rgb = bytes.ptr(0, x);
      // CMYK's black darkens the other three.
      const auto light = [&](int c) {
        return (bytes.channels() == 4 ? rgb[c] * rgb[3] / 255 : rgb[c]) & (coarse_ ? 0xF8 : 0xFF);
      };
      const int colour = light(0) << 16 | light(1) << 8 | light(2);
      numbers(x) = colour == light(0) * 0x010101 ? light(0) : kColourLabel + colour;
    }
    return numbers;
  }

 private:
  cv::Mat values_;
  bool coarse_;
  bool rescales_ = false;
  double scale_ = 1;
  double offset_ = 0;
};

std::optional<LabelMap> numbered(const RawImage& raw, bool coarse) {
  const LabelNumbers numbers(raw, coarse);
  LabelMap map{cv::Mat1w(raw.values.size()), {}, {}, numbers.are_whole()};
  std::unordered_map<int, ushort> entry_of;
  for (int y = 0; y < map.entries.rows; ++y) {
    const cv::Mat1i row = numbers.row(y);
    ushort* entries = map.entries[y];
    for (int x = 0; x < row.cols; ++x) {
      if (x > 0 && row(x) == row(x - 1)) {
        entries[x] = entries[x - 1];
        continue;
      }
      const auto [found, added] = entry_of.try_emplace(row(x), map.labels.size());
      if (added && map.labels.size() == kMostLabels) return std::nullopt;
      if (added) map.labels.push_back({row(x)});
      entries[x] = found->second;
    }
  }
  return map;
}

void give_colours(std::vector<MaskLabel>& labels, const RawImage& raw) {
  int top = 1;
  for (const MaskLabel& label : labels) {
    if (label.number < kColourLabel) top = std::max(top, label.number);
  }
  const float white = raw.values.channels() > 1 ? 255 : static_cast<float>(top);
  for (MaskLabel& label : labels) {
    const int n = label.number;
    if (!raw.palette.empty()) {
      label.colour = raw.palette[n];
    } else if (n >= kColourLabel) {
      label.colour = cv::Vec3i(n >> 16 & 255, n >> 8 & 255, n & 255);
    } else {
      const float grey = 255 * static_cast<float>(std::max(n, 0)) / white;
      label.colour = cv::Vec3f::all(raw.inverted ? 255 - grey : grey);
    }
  }
}

// The entries around the edge of `box`.
std::vector<ushort> ring_of(const cv::Mat1w& entries, const cv::Rect& box) {
  std::vector<ushort> ring;
  const cv::Mat1w part = entries(box);
  for (const cv::Mat1w& side :
       {part.row(0), part.row(part.rows - 1), part.col(0), part.col(part.cols - 1)}) {
    ring.insert(ring.end(), side.begin(), side.end());
  }
  return ring;
}

cv::Rect within_frame(const cv::Mat1w& entries) {
  const cv::Rect whole({}, entries.size());
  const int shorter = std::min(whole.width, whole.height);
  const int widest = std::min(std::max(3, shorter / 50), shorter / 8);
  for (int width = 0; width <= widest; ++width) {
    const cv::Rect box(width, width, whole.width - 2 * width, whole.height - 2 * width);
    const std::vector<ushort> ring = ring_of(entries, box);
    const auto framing = std::ranges::count(ring, entries(0, 0));
    if (framing == std::ssize(ring)) continue;
    // A frame ends all round at once. With one value within, it is the margin of a rectangle.
    const bool ends = width > 0 && 4 * framing < std::ssize(ring);
    return ends && cv::countNonZero(entries(box) != ring[0]) > 0 ? box : whole;
  }
  return whole;
}

void count_pixels(LabelMap& map, const cv::Mat1b& hidden) {
  const cv::Mat1w entries = map.entries(map.inside);
  for (int y = 0; y < entries.rows; ++y) {
    const ushort* above = entries[std::max(y - 1, 0)];
    const ushort* row = entries[y];
    const ushort* below = entries[std::min(y + 1, entries.rows - 1)];
    for (int x = 0; x < entries.cols; ++x) {
      if (!hidden.empty() && hidden(y, x) != 0) continue;
      const ushort own = row[x];
      MaskLabel& label = map.labels[own];
      ++label.area;
      label.inner += above[x] == own && below[x] == own && row[std::max(x - 1, 0)] == own &&
                     row[std::min(x + 1, entries.cols - 1)] == own;
    }
  }
  for (const ushort entry : ring_of(map.entries, map.inside)) ++map.labels[entry].border;
}

}  // namespace

LabelMap labels_of(const RawImage& raw, const cv::Mat1b& hidden) {
  std::optional<LabelMap> map = numbered(raw, false);
  if (!map) map = numbered(raw, true);
  give_colours(map->labels, raw);
  map->inside = hidden.empty() ? within_frame(map->entries) : cv::Rect({}, hidden.size());
  count_pixels(*map, hidden);
  return std::move(*map);
}

QString label_text(int number) {
  if (number < kColourLabel) return QString::number(number);
  return QString("#%1").arg(number - kColourLabel, 6, 16, QChar('0'));
}

std::optional<int> parse_label(const QString& text) {
  static const QRegularExpression kForm(R"(\A(\d{1,9}|#[[:xdigit:]]{6})\z)");
  if (!kForm.match(text).hasMatch()) return std::nullopt;
  if (!text.startsWith('#')) return text.toInt();
  const int colour = text.sliced(1).toInt(nullptr, 16);
  return colour == (colour & 255) * 0x010101 ? colour & 255 : kColourLabel + colour;
}

}  // namespace ads
