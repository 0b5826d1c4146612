#include "core/measure/findings/moved_surface.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/image/regions.h"
#include "core/image/resample.h"

namespace ads {
namespace {

// The matches of one `piece` of the view's source picture, if `move` takes it to the target's.
std::vector<Match> matches_under(const JoinedView& whole, const cv::Mat1b& piece,
                                 const Affine& move) {
  constexpr int kRoom = 12;
  const cv::Rect box =
      cv::boundingRect(piece) + cv::Size(2 * kRoom, 2 * kRoom) - cv::Point(kRoom, kRoom);
  const Affine grid_from_crop = translation(box.tl());
  // The target is brought back, so the piece is the same under every move.
  JoinedView view;
  view.pictures = {resample(whole.pictures.target, move * grid_from_crop, box.size()),
                   resample(whole.pictures.source, grid_from_crop, box.size())};
  view.seen = cv::Mat1b(box.size(), 255);
  view.objects.target = hardened(resample(piece, grid_from_crop, box.size(), Beyond::zero));
  view.objects.source = dilated(view.objects.target, 3);
  std::vector<Match> matches = match_surface(view).matches;
  for (Match& match : matches)
    match = {move(grid_from_crop(match.in_source)), grid_from_crop(match.in_target)};
  return matches;
}

}  // namespace

JoinedView view_in_place(const JoinedPair& pair, const JoinedView& view,
                         const Viewpoint& viewpoint) {
  const Affine source_from_grid = pair.similarity * view.target_from_grid * viewpoint.commonest;
  JoinedPair unwarped = pair;
  unwarped.source_from_target = {source_from_grid * view.target_from_grid.inverse()};
  JoinedView result = joined_view(unwarped, view.target_from_grid, view.grid());
  result.objects.source = hardened(pair.masks.source.sample(source_from_grid, view.grid()));
  result.objects.target = result.objects.source;
  result.size = view.size;
  return result;
}

std::vector<Match> with_moved_parts(const JoinedPair& pair, const JoinedView& view,
                                    const Viewpoint& viewpoint) {
  constexpr double kStayed = 1;  // In the view's pixels.
  constexpr int kMatchReach = 5;
  constexpr double kLeastPiece = 0.05;
  constexpr size_t kMostPieces = 2;
  constexpr size_t kLeastMatches = 8;
  const Affine& commonest = viewpoint.commonest;
  const JoinedView whole = view_in_place(pair, view, viewpoint);
  cv::Mat1b stayed(view.grid(), 0);
  for (const Match& match : viewpoint.matches) {
    if (cv::norm(commonest(match.in_target) - match.in_source) < kStayed)
      cv::circle(stayed, match.in_target, kMatchReach, 255, cv::FILLED);
  }
  const cv::Mat1b object = whole.shared_object();
  stayed = dilated(opening(stayed, kMatchReach), 3);
  std::vector<cv::Mat1b> pieces = components_of(opening(cv::Mat1b(object & ~stayed), 4),
                                                kLeastPiece * cv::countNonZero(object));
  pieces.resize(std::min(pieces.size(), kMostPieces));

  std::vector<Match> matches = viewpoint.matches;
  for (const cv::Mat1b& piece : pieces) {
    const cv::Mat1b contact(dilated(piece, kMatchReach) & stayed);
    if (cv::countNonZero(contact) == 0) continue;
    const Point joint = region_centroid(contact);
    const cv::Mat1b wider(dilated(piece, 3) & object);
    std::vector<Affine> moves;
    for (const double degrees : {-36, -24, -12, 12, 24, 36})
      moves.push_back(about(joint, rotation(degrees)));
    for (const double scale : {0.64, 0.75, 0.87, 1.15, 1.32, 1.52})
      moves.push_back(about(joint, scaling(scale, scale)));
    std::vector<std::vector<Match>> found(moves.size());
    in_parallel(static_cast<int>(moves.size()),
                [&](int i) { found[i] = matches_under(whole, wider, moves[i]); });
    const std::vector<Match>& most =
        *std::ranges::max_element(found, {}, &std::vector<Match>::size);
    const Affine grid_from_source = commonest.inverse();
    const auto is_on_piece = [&](const Match& match) {
      const cv::Point at = grid_from_source(match.in_source);
      return at.inside({{}, piece.size()}) && piece(at) != 0;
    };
    if (most.size() < std::max<size_t>(kLeastMatches, std::ranges::count_if(matches, is_on_piece)))
      continue;
    std::erase_if(matches, is_on_piece);
    for (const Match& match : most)
      matches.push_back({match.in_target, commonest(match.in_source)});
  }
  return matches;
}

}  // namespace ads
