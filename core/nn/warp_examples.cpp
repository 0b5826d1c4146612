#include "core/nn/warp_examples.h"

#include <numbers>

#include <ATen/ATen.h>

#include "core/nn/regressor.h"

namespace ads {
namespace {

constexpr double kInputGain = 30;
constexpr int64_t kLookalikes = 8;
constexpr int kLookalikesAtOnce = 4;
constexpr double kRestatedShare = 0.8;
constexpr double kClutterChance = 0.8;

at::Tensor tensor_of(const std::vector<Point>& points) {
  return at::from_blob(const_cast<Point*>(points.data()), {std::ssize(points), 2}, at::kDouble)
      .to(at::kFloat);
}

at::Tensor moved_by(const Affine& affine, const at::Tensor& points) {
  const cv::Matx22d& m = affine.linear;
  return points.mm(tensor_of({{m(0, 0), m(1, 0)}, {m(0, 1), m(1, 1)}})) +
         tensor_of({affine.offset});
}

}  // namespace

at::Tensor wave_basis() {
  const at::Tensor phases = at::outer(at::arange(kCellsAcross) + 0.5, at::arange(kWaves));
  const at::Tensor waves = unit_length((phases * (std::numbers::pi / kCellsAcross)).cos().t());
  return at::kron(waves.contiguous(), waves.contiguous()).t() * kInputGain;
}

WarpExamples WarpExamples::picked(const at::Tensor& indices) const {
  return {inputs.index_select(0, indices), truth.index_select(0, indices)};
}

WarpExamples WarpExamples::turned(int symmetry) const {
  WarpExamples result = *this;
  if ((symmetry & 1) != 0)
    result = {inputs.permute({0, 2, 1, 4, 3}), truth.transpose(1, 2).flip(3)};
  // A mirror changes the sign of the odd waves.
  const at::Tensor signs = 1 - 2 * at::arange(kWaves, inputs.options()).remainder(2);
  for (const int axis : {0, 1}) {
    if ((symmetry & (2 << axis)) == 0) continue;
    result.inputs = result.inputs.flip(2 - axis) * (axis == 0 ? signs : signs.unsqueeze(1));
    result.truth = result.truth.flip(2 - axis);
    result.truth.select(3, axis).neg_().add_(kFirstCell + kLastCell);
  }
  return result;
}

ViewBank::ViewBank(const Backbone& backbone, const ViewSource& source) : photos_(source.photos) {
  std::vector<at::Tensor> means;
  for (int photo = 0; photo < source.photos; ++photo) {
    const WarpedViews views = source.views(photo);
    for (int i = 0; i < kViewsPerPhoto; ++i) {
      photos_[photo][i] = {backbone.forward(imagenet_pixels(views[i].rgb), {}).to(at::kBFloat16),
                           tensor_of(views[i].cells_in_photo), views[i].view_from_photo};
    }
    means.push_back(photos_[photo][0].features.to(at::kFloat).mean(0));
  }
  const at::Tensor kinds = unit_length(at::stack(means) - at::stack(means).mean(0));
  const int64_t others = std::min<int64_t>(kLookalikes, source.photos - 1);
  lookalikes_ = std::get<1>(kinds.mm(kinds.t()).fill_diagonal_(-2).topk(others)).cpu();
}

int ViewBank::any_photo(cv::RNG& random) const {
  return random.uniform(0, static_cast<int>(photos_.size()));
}

// Two views of one photograph match far better than two objects do. So each feature is drawn
// towards its nearest among those of similar photographs.
at::Tensor ViewBank::restated(const at::Tensor& features, int photo, cv::RNG& random) const {
  const int others = static_cast<int>(lookalikes_.size(1));
  const int first = random.uniform(0, others);
  std::vector<at::Tensor> parts;
  for (int i = 0; i < std::min(kLookalikesAtOnce, others); ++i) {
    const auto other = lookalikes_[photo][(first + i) % others].item<int64_t>();
    parts.push_back(photos_[other][0].features.to(at::kFloat));
  }
  const at::Tensor words = at::cat(parts);
  const at::Tensor nearest = words.index_select(0, std::get<1>(features.mm(words.t()).max(1)));
  const double share = std::min(1.0, kRestatedShare * random.uniform(0.5, 1.5));
  return unit_length(features.lerp(nearest, share));
}

// Nor do two objects share a background, so another photograph takes over beyond some ellipse.
at::Tensor ViewBank::cluttered(const at::Tensor& features, const View& view,
                               cv::RNG& random) const {
  if (random.uniform(0.0, 1.0) > kClutterChance) return features;
  const Point centre{random.gaussian(0.1), random.gaussian(0.1)};
  const Point radii{random.uniform(0.55, 1.15), random.uniform(0.55, 1.15)};
  const at::Tensor reach =
      ((view.cells_in_photo - tensor_of({centre})) / tensor_of({radii})).norm(2, 1, true);
  const at::Tensor beyond = ((reach - 1) * 4 + 0.5).clamp(0, 1).to(features.device());
  return unit_length(features.lerp(photos_[any_photo(random)][1].features.to(at::kFloat), beyond));
}

WarpExamples ViewBank::examples(WarpKind kind, int count, cv::RNG& random) const {
  const at::Tensor basis = wave_basis().to(photos_[0][0].features.device());
  const WarpExamples made{at::empty({count, kCells, kWaves * kWaves}, basis.options()),
                          at::empty({count, kCells, 2}, basis.options())};
  for (int i = 0; i < count; ++i) {
    const int photo = any_photo(random);
    const bool affine = kind == WarpKind::affine;
    const int from = affine ? random.uniform(0, kAffineViews) : 0;
    const int to = from + random.uniform(affine ? 1 : kAffineViews, kViewsPerPhoto);
    const View& source = photos_[photo][from];
    const View& target = photos_[photo][to % kViewsPerPhoto];
    const at::Tensor seen =
        cluttered(restated(target.features.to(at::kFloat), photo, random), target, random);
    made.inputs[i].copy_(
        (correlation(source.features.to(at::kFloat), seen) - kEvenCorrelation).mm(basis));
    made.truth[i].copy_(moved_by(source.view_from_photo, target.cells_in_photo));
  }
  return {made.inputs.view({count, kCellsAcross, kCellsAcross, kWaves, kWaves}),
          made.truth.view({count, kCellsAcross, kCellsAcross, 2})};
}

}  // namespace ads
