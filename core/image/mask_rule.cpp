#include "core/image/mask_rule.h"

#include <algorithm>
#include <functional>

#include "core/base/error.h"
#include "core/image/labels.h"

namespace ads {
namespace {

// The share of the border with which a value is the background beyond doubt, even beside 0.
constexpr double kMostOfBorder = 0.8;
// Classes are counted up from 1, while levels that are meant to be seen are spread over the range.
constexpr int kCountedLabelsBelow = 50;
// Of the longer side. PASCAL VOC's void bands have under 0.01.
constexpr double kThinBand = 0.02;
// A screenshot's corners are less, and do not make transparency the mask.
constexpr double kLeastTransparent = 0.03;
const cv::Vec3f kVocVoid(224, 224, 192);

float colour_distance(const cv::Vec3f& a, const cv::Vec3f& b) {
  return static_cast<float>(cv::norm(a - b, cv::NORM_INF));
}

// Finds the object among the labels of one file. Each step gives a level to every label.
class MaskRule {
 public:
  MaskRule(const RawImage& raw, const cv::Mat1b& hidden, QString name)
      : map_(labels_of(raw, hidden)),
        name_(std::move(name)),
        levels_(map_.labels.size()),
        indexed_(!raw.palette.empty()) {
    for (const MaskLabel& label : map_.labels) {
      if (label.area > 0) present_.push_back(&label);
    }
    std::ranges::sort(present_, {}, &MaskLabel::number);
  }

  MarkedPixels one_label(int number) {
    const auto found = std::ranges::find(present_, number, &MaskLabel::number);
    if (found == present_.end()) {
      throw Error(QString("The mask “%1” has no label %2. It has %3.")
                      .arg(name_, label_text(number), listed(present_)));
    }
    level(*found) = 255;
    if (has_soft_edges()) warn("has blended edges, so few pixels may have exactly that label.");
    return result();
  }

  // Of a mask whose background is transparent.
  MarkedPixels all_but_void() {
    if (has_soft_edges()) {
      std::ranges::fill(levels_, 255);
      return result();
    }
    // A drawing may well have thin white parts.
    keep(without_void(present_, false));
    for (const MaskLabel& label : map_.labels) {
      if (label.area == 0) level(&label) = 255;  // Its faint edge.
    }
    return result();
  }

  MarkedPixels all_but_background() {
    if (present_.size() == 1) return uniform();
    soft_ = has_soft_edges();
    for (const MaskLabel* label : present_) {
      span_ = std::max(span_, colour_distance(label->colour, present_[0]->colour));
    }
    const MaskLabel* background = find_background();
    if (soft_) {
      keep_by_contrast(*background);
    } else {
      Labels others = present_;
      std::erase(others, background);
      keep(without_void(others, true));
    }
    if (map_.inside.size() != map_.entries.size()) warn("has a thin frame, which is left out.");
    return result();
  }

 private:
  using Labels = std::vector<const MaskLabel*>;

  uchar& level(const MaskLabel* label) { return levels_[label - map_.labels.data()]; }
  void warn(const QString& what) { warnings_ << "The mask “" + name_ + "” " + what; }

  static QString listed(const Labels& labels) {
    constexpr size_t kMost = 8;
    QStringList texts;
    for (size_t i = 0; i < std::min(labels.size(), kMost); ++i) {
      texts << label_text(labels[i]->number);
    }
    return texts.join(", ") +
           (labels.size() > kMost ? QString(" and %1 more").arg(labels.size() - kMost) : "");
  }

  MarkedPixels result() const {
    cv::Mat1b pixels(map_.entries.size(), 0);
    for (int y = map_.inside.y; y < map_.inside.br().y; ++y) {
      const ushort* entries = map_.entries[y] + map_.inside.x;
      std::transform(entries, entries + map_.inside.width, pixels[y] + map_.inside.x,
                     [this](ushort entry) { return levels_[entry]; });
    }
    return {pixels, warnings_};
  }

  MarkedPixels uniform() {
    if (cv::norm(present_[0]->colour) == 0) return result();
    level(present_[0]) = 255;
    warn("has only one value, so the whole image is the object.");
    return result();
  }

  // As after smoothing, JPEG or a network: most values are found only on edges, or they fill a
  // ramp.
  bool has_soft_edges() const {
    const auto blended = std::ranges::count_if(present_, std::not_fn(&MaskLabel::solid));
    const size_t count = present_.size();
    if (!map_.whole_numbers) return count > 2;
    if (count < 4) return false;
    // Tiny regions are labels too if they are counted up from 0, unless a palette makes them a
    // ramp.
    const MaskLabel& next = *present_[count - 2];
    const auto grey = [](const MaskLabel* l) { return l->colour == cv::Vec3f::all(l->colour[0]); };
    const bool gapless =
        std::cmp_less(next.number, count) && (count < 200 || (count > 256 && count < 10'000));
    const bool counted = gapless || next.number < kCountedLabelsBelow;
    if (counted && !(indexed_ && std::ranges::all_of(present_, grey))) return false;
    const int highest = present_.back()->number;
    return 2 * blended > std::ssize(present_) || (count > 64 && highest >= 240 && highest <= 255);
  }

  bool alike(const MaskLabel* a, const MaskLabel* b) const {
    return a == b || (soft_ && colour_distance(a->colour, b->colour) < span_ / 4);
  }

  double border_share(const MaskLabel* of) const {
    double own = 0;
    double all = 0;
    for (const MaskLabel* label : present_) {
      all += static_cast<double>(label->border);
      if (alike(label, of)) own += static_cast<double>(label->border);
    }
    return own / all;
  }

  const MaskLabel* find_background() {
    const auto by_border = [](const MaskLabel* label) {
      return std::pair(label->border, label->area);
    };
    Labels zeros = present_;
    std::erase_if(zeros, [&](const MaskLabel* label) {
      return label->number != 0 &&
             (label->number < 0 || cv::norm(label->colour, cv::NORM_INF) > (soft_ ? span_ / 8 : 0));
    });
    const Labels candidates = soft_ ? present_ : plausible_backgrounds();
    const MaskLabel* outer = std::ranges::max(candidates, {}, by_border);
    const bool surrounds = border_share(outer) >= kMostOfBorder;
    if (zeros.empty()) {
      if (!surrounds) {
        warn(QString("has no 0 or black, so its background is taken to be %1, which is commonest "
                     "on its border. --mask-label names the object.")
                 .arg(label_text(outer->number)));
      }
      return outer;
    }
    const MaskLabel* zero = std::ranges::max(zeros, {}, by_border);
    if (surrounds && !alike(outer, zero)) {
      warn(QString("has %1 around its border, so that is taken for the background, and 0 or black "
                   "for the object. If %1 is the object, give --mask-label %1.")
               .arg(label_text(outer->number)));
      return outer;
    }
    // A palette may give 0 one colour, and black to another number.
    if (border_share(zero) < (zeros.size() > 1 && !soft_ ? kMostOfBorder : 0.5)) {
      warn(QString("marks much of its border as object. If the object is what has %1, give "
                   "--mask-label %1.")
               .arg(label_text(zero->number)));
    }
    return zero;
  }

  // Void may run along the border, as a band or beside labels that are counted from 0.
  Labels plausible_backgrounds() const {
    const size_t count = present_.size();
    if (count <= 2) return present_;
    const bool counted =
        present_[0]->number == 0 && present_[count - 2]->number < kCountedLabelsBelow;
    Labels labels = present_;
    std::erase_if(labels,
                  [&](const MaskLabel* l) { return may_be_void(*l) && (counted || is_thin({l})); });
    return labels.empty() ? present_ : labels;
  }

  static bool may_be_void(const MaskLabel& label) {
    return label.number == 255 || label.number == 65535 || label.number < 0 ||
           label.colour == kVocVoid;
  }

  static double edge_length(const Labels& labels) {
    double length = 0;
    for (const MaskLabel* label : labels) length += static_cast<double>(label->area - label->inner);
    return std::max(length, 1.0);
  }

  static double thickness(const Labels& labels) {
    double area = 0;
    for (const MaskLabel* label : labels) area += static_cast<double>(label->area);
    return 2 * area / edge_length(labels);
  }

  bool is_thin(const Labels& labels) const {
    const int side = std::max(map_.entries.cols, map_.entries.rows);
    return thickness(labels) < std::max(6.0, kThinBand * side);
  }

  Labels without_void(const Labels& labels, bool by_shape) {
    Labels voids;
    Labels rest;
    // Among hundreds of instances, 255 is just one more.
    const bool counts_on = std::ranges::find(labels, 254, &MaskLabel::number) != labels.end() &&
                           std::ranges::find(labels, 253, &MaskLabel::number) != labels.end();
    for (const MaskLabel* label : labels) {
      (may_be_void(*label) && (!counts_on || label->number != 255) ? voids : rest).push_back(label);
    }
    if (voids.empty() || rest.empty()) return labels;
    const bool thin = is_thin(voids);
    const bool certain = voids.back()->number < 0 || voids.back()->colour == kVocVoid;
    // Beside an opaque 0, 255 is plain white.
    const bool counted =
        rest[0]->number != 0 &&
        rest.back()->number < (voids.back()->number == 65535 ? 10'000 : kCountedLabelsBelow);
    const bool specks = std::ranges::none_of(rest, &MaskLabel::solid);
    if (!certain && !thin && specks) {
      if (!counted) return labels;
      warn(QString("has faint specks (%1), which are left out.").arg(listed(rest)));
      return voids;
    }
    const bool outlines =
        thin && thickness(voids) < thickness(rest) && edge_length(voids) > edge_length(rest) / 2;
    if (!certain && !counted && !(by_shape && outlines)) return labels;
    if (!certain && (!counted || !thin || specks)) {
      warn(QString("has %1 beside other labels, so that is left out as void. If it is the object, "
                   "give --mask-label %1.")
               .arg(label_text(voids.back()->number)));
    }
    return rest;
  }

  void keep(const Labels& labels) {
    for (const MaskLabel* label : labels) level(label) = 255;
    if (labels.size() < 2) return;
    warn(QString("has several labels (%1), and all are taken for the object. --mask-label picks "
                 "one.")
             .arg(listed(labels)));
  }

  // The object is what differs from the background by over half as much as its weakest region does.
  void keep_by_contrast(const MaskLabel& background) {
    const auto contrast = [&](const MaskLabel* l) {
      return colour_distance(l->colour, background.colour);
    };
    const float highest = contrast(std::ranges::max(present_, {}, contrast));
    if (highest == 0) return;
    qint64 marked = 0;
    for (const MaskLabel* label : present_)
      marked += contrast(label) > highest / 8 ? label->area : 0;
    float full = highest;
    for (const MaskLabel* label : present_) {
      if (label->solid() && contrast(label) > highest / 8 && 30 * label->area > marked) {
        full = std::min(full, contrast(label));
      }
    }
    qint64 object = 0;
    qint64 unclear = 0;
    for (const MaskLabel* label : present_) {
      const float share = contrast(label) / full;
      level(label) = cv::saturate_cast<uchar>(255 * share);
      if (share > 0.5F) object += label->area;
      const bool faint_region = share > 0 && share < 0.5F && label->solid();
      if (faint_region || (share > 0.25F && share < 0.75F)) unclear += label->area;
    }
    if (4 * unclear > object) {
      warn(
          "is not clear-cut: much of it lies between background and object, and is divided "
          "half way. Save labels as PNG, and resize them by nearest neighbour.");
    } else if (full < 0.4F * highest) {
      warn("has several levels, and all but the background are taken for the object.");
    }
  }

  LabelMap map_;
  QString name_;
  Labels present_;  // By number.
  std::vector<uchar> levels_;
  bool indexed_;
  QStringList warnings_;
  bool soft_ = false;
  float span_ = 0;  // The greatest difference in colour.
};

}  // namespace

MarkedPixels marked_pixels(const RawImage& raw, std::optional<int> label, const QString& name) {
  double opaque = 0;
  cv::Mat1b hidden;
  if (!raw.alpha.empty()) {
    cv::minMaxLoc(raw.alpha, nullptr, &opaque);
    hidden = raw.alpha <= opaque / 2;
  }
  const double transparent = hidden.empty() ? 0 : cv::mean(hidden)[0] / 255;
  if (transparent == 1) return {cv::Mat1b(hidden.size(), 0)};
  const bool cut_out = transparent >= kLeastTransparent;
  MaskRule rule(raw, cut_out && !label ? hidden : cv::Mat1b(), name);
  MarkedPixels marked = label     ? rule.one_label(*label)
                        : cut_out ? rule.all_but_void()
                                  : rule.all_but_background();
  if (transparent > 0 && (!label || raw.palette.empty())) {
    cv::multiply(marked.pixels, raw.alpha, marked.pixels, 1 / opaque);
  }
  return marked;
}

}  // namespace ads
