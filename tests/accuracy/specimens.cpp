#include "tests/support/specimens.h"

#include <cstdio>

#include <QTemporaryDir>

#include "core/analysis/atlas/imported_examples.h"
#include "core/analysis/atlas/landmark_scheme.h"
#include "core/analysis/atlas/mean_object.h"
#include "core/analysis/atlas/next_examples.h"
#include "core/analysis/atlas/object_choice.h"
#include "core/image/resample.h"
#include "core/pipeline/make_engine.h"
#include "core/run/scores.h"
#include "tests/accuracy/experiments.h"
#include "tests/support/fixtures.h"
#include "tests/support/runners.h"

namespace ads::test {
namespace {

struct SpecimenKind {
  QString folder;
  std::vector<LandmarkExample> truth;  // In the order of the file.
};

// A name may end in "+turned" or "+mirrored", which is then done to every third image.
SpecimenKind specimen_kind(const QString& name, const QDir& scratch) {
  const QString base = name.section('+', 0, 0);
  const bool apart = base == "fly-wings" || base == "faces";
  const QString folder = data_path(apart ? base : "specimens/" + base);
  SpecimenKind kind{
      folder,
      with_imported_examples({}, folder + (apart ? "/landmarks.tps" : ".tps"), folder).examples};
  if (base == name) return kind;
  kind.folder = scratch.filePath(name);
  make_folder(kind.folder);
  for (int i = 0; LandmarkExample & one : kind.truth) {
    const Image image = read_image(folder + '/' + one.image);
    const bool changed = i++ % 3 == 2;
    const bool turned = changed && name.endsWith("turned");
    const cv::Size size = turned ? cv::Size(image.rgb.rows, image.rgb.cols) : image.size();
    const Affine change =
        translation(centre_of(size)) *
        (turned ? rotation(i % 2 == 1 ? 90 : -90) : scaling(changed ? -1 : 1, 1)) *
        translation(-centre_of(image.size()));
    one.image += ".png";
    std::ranges::transform(one.points, one.points.begin(), change);
    write_png(kind.folder + '/' + one.image,
              to_qimage(resample(image.rgb, change.inverse(), size)));
  }
  return kind;
}

// A row for each: its Procrustes residuals.
cv::Mat1d residuals_of(std::vector<Configuration> shapes, const Configuration& frame) {
  const Procrustes procrustes(std::vector<double>(frame.size(), 1));
  const Configuration mean = procrustes.mean(shapes, frame);
  cv::Mat1d rows;
  for (const Configuration& shape : shapes)
    rows.push_back(cv::Mat1d(cv::Mat(cv::Mat(shape) - cv::Mat(mean)).reshape(1, 1)));
  return rows;
}

// In the order in which they are printed.
using LandmarkScores = cv::Vec<double, 10>;

void print_scores(const char* label, const LandmarkScores& s) {
  std::printf(
      "  %-20s %.2f%% %5.2f px, r %5.2f; similarity %.2f%%; variance %3.0f%%, explained %3.0f%%; "
      "lost %.0f; doubtful %.0f%%, and %.0f of the %.0f over 3%%\n",
      label, s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7], s[8], s[9]);
}

class KindTrial {
 public:
  KindTrial(const Runner& runner, SpecimenKind kind) : runner_(runner), kind_(std::move(kind)) {
    CollectionSpec spec{kind_.folder};
    QStringList warnings;
    spec.region = region_meant(runner, spec, {{kind_.truth[0]}}, warnings);
    collection_ = make_collection(runner, spec);
    links_ = std::make_shared<const NeighbourLinks>(link_neighbours(runner, collection_));
    for (const LandmarkExample& one : kind_.truth) {
      indices_.push_back(std::ranges::find(collection_.specimens, one.image, &Specimen::image) -
                         collection_.specimens.begin());
    }
  }

  const ShapeCollection& collection() const { return collection_; }

  LandmarkSet set_of(const std::vector<size_t>& examples) const {
    LandmarkSet set;
    for (const size_t e : examples) set.examples.push_back(kind_.truth[e]);
    return set;
  }

  PropagatedLandmarks carried(const LandmarkSet& set) const {
    return propagate_landmarks(runner_, collection_, set, links_);
  }

  // Over the points that nobody has placed, on the reliable specimens.
  LandmarkScores scores(const PropagatedLandmarks& landmarks, size_t example = 0) const {
    std::vector<double> pixels;
    std::vector<double> shares;
    std::vector<double> by_similarity;
    cv::Vec4d counts;  // Lost, doubtful, over 3%, and both of those.
    std::array<std::vector<Configuration>, 2> shapes;
    const Configuration& first = kind_.truth[example].points;
    const bool mirrored = collection_.specimens[indices_[example]].fit.mirrored;
    const Procrustes procrustes(std::vector<double>(first.size(), 1));
    for (size_t t = 0; t < indices_.size(); ++t) {
      const SpecimenFit& fit = collection_.specimens[indices_[t]].fit;
      const std::vector<PlacedLandmark>& own = landmarks.by_specimen[indices_[t]];
      const Configuration& truth = kind_.truth[t].points;
      if (!fit.reliable() || own[0].origin == PlacedLandmark::Origin::given) continue;
      const Configuration rigid = procrustes.superimposed(first, truth, fit.mirrored != mirrored);
      const double span = span_of(truth);
      Configuration places;
      for (size_t k = 0; k < truth.size(); ++k) {
        places.push_back(own[k].place);
        counts[0] += own[k].missing() ? 1 : 0;
        if (own[k].missing() || own[k].origin != PlacedLandmark::Origin::carried) continue;
        pixels.push_back(cv::norm(own[k].place - truth[k]));
        shares.push_back(100 * pixels.back() / span);
        by_similarity.push_back(100 * cv::norm(rigid[k] - truth[k]) / span);
        const int large = shares.back() > 3 ? 1 : 0;
        counts += own[k].doubtful() ? cv::Vec4d(0, 1, large, large) : cv::Vec4d(0, 0, large, 0);
      }
      if (std::isnan(procrustes.size(places))) continue;
      shapes[0].push_back(procrustes.superimposed(places, first, fit.mirrored != mirrored));
      shapes[1].push_back(procrustes.superimposed(truth, first, fit.mirrored != mirrored));
    }
    const cv::Mat1d ours = residuals_of(shapes[0], first);
    const cv::Mat1d theirs = residuals_of(shapes[1], first);
    std::array<std::vector<double>, 2> distances;
    for (int i = 0; i < ours.rows; ++i) {
      for (int j = 0; j < i; ++j) {
        distances[0].push_back(cv::norm(ours.row(i), ours.row(j)));
        distances[1].push_back(cv::norm(theirs.row(i), theirs.row(j)));
      }
    }
    const double variance = theirs.dot(theirs);
    return {cv::mean(shares)[0],
            cv::mean(pixels)[0],
            correlation(distances[0], distances[1]).value_or(NAN),
            cv::mean(by_similarity)[0],
            100 * ours.dot(ours) / variance,
            100 - 100 * cv::norm(ours, theirs, cv::NORM_L2SQR) / variance,
            counts[0],
            100 * counts[1] / static_cast<double>(shares.size()),
            counts[3],
            counts[2]};
  }

  void score(const char* label, const PropagatedLandmarks& landmarks) const {
    print_scores(label, scores(landmarks));
  }

  // The mean, with each of the first few as the only example.
  LandmarkScores from_each(size_t count) const {
    LandmarkScores sum;
    for (size_t e = 0; e < count; ++e) sum += scores(carried(set_of({e})), e);
    return sum / static_cast<double>(count);
  }

  // The first, and the specimens that it suggests next.
  LandmarkSet suggested(const PropagatedLandmarks& from_first) const {
    std::vector<size_t> examples{0};
    for (const size_t i : next_examples(collection_, from_first))
      examples.push_back(std::ranges::find(indices_, i) - indices_.begin());
    return set_of(examples);
  }

  // Puts the most doubtful points right. Gives the landmarks with only those changed, too.
  LandmarkSet corrected(PropagatedLandmarks& landmarks, int count) const {
    LandmarkSet set = set_of({0});
    std::vector<std::tuple<double, size_t, size_t>> spots;
    for (size_t t = 1; t < indices_.size(); ++t) {
      for (size_t k = 0; collection_.specimens[indices_[t]].reliable() && k < set.count(); ++k)
        spots.emplace_back(landmarks.by_specimen[indices_[t]][k].confidence, t, k);
    }
    std::ranges::sort(spots);
    spots.resize(std::min<size_t>(spots.size(), count));
    for (const auto& [confidence, t, k] : spots) {
      const Specimen& on = collection_.specimens[indices_[t]];
      set.correct({on.image, on.sha256, k, set.count(), kind_.truth[t].points[k]});
      landmarks.by_specimen[indices_[t]][k] = {kind_.truth[t].points[k], 1,
                                               PlacedLandmark::Origin::corrected};
    }
    return set;
  }

 private:
  const Runner& runner_;
  SpecimenKind kind_;
  ShapeCollection collection_;
  std::shared_ptr<const NeighbourLinks> links_;
  std::vector<size_t> indices_;  // Of each true one's specimen.
};

// How much of a small, known difference between two means is left if the engine has to find it.
void means_by_engine(const Runner& runner, const ShapeCollection& collection) {
  for (const double deviations : {0.25, 1.0}) {
    PairSpec pair = pair_of_means(
        collection, {"low", "high"},
        {bent_mean(collection, 1, -deviations), bent_mean(collection, 1, deviations)});
    const auto d_full = [&] {
      return runner.compare(pair, runner.pipeline.load(pair))->measures.object.d_full.value_or(NAN);
    };
    const double exact = d_full();
    pair.saved.reset();
    std::printf("  Means %.1f SD apart on component 2: d_full %.4f, and %.4f by the engine\n",
                2 * deviations, exact, d_full());
  }
}

}  // namespace

void specimens(const QStringList& names, int corrections, const QStringList& settings) {
  const QStringList all{"four-wings", "colour-card",         "shells",    "shells+turned", "hands",
                        "heel-bones", "heel-bones+mirrored", "fly-wings", "faces"};
  const QTemporaryDir scratch;
  CountingEngine engine(make_engine("dino", ModelStore(), {}, {}, {}, settings));
  for (const QString& name : names.isEmpty() ? all : names) {
    const OwnRunner runner(engine);
    engine.take_count();
    const KindTrial trial(*runner, specimen_kind(name, scratch.path()));
    const std::vector<Specimen>& specimens = trial.collection().specimens;
    std::printf("%s: %zu of %zu aligned, %td mirrored, %td outliers; %.2f comparisons for each\n",
                qPrintable(name), trial.collection().members().size(), specimens.size(),
                std::ranges::count_if(specimens, [](const auto& one) { return one.fit.mirrored; }),
                std::ranges::count_if(
                    specimens, [&](const auto& one) { return trial.collection().is_outlier(one); }),
                static_cast<double>(engine.take_count()) / static_cast<double>(specimens.size()));
    PropagatedLandmarks from_first = trial.carried(trial.set_of({0}));
    trial.score("the first", from_first);
    print_scores("each of eight alone", trial.from_each(8));
    trial.score("the first four", trial.carried(trial.set_of({0, 1, 2, 3})));
    trial.score("three as suggested", trial.carried(trial.suggested(from_first)));
    const PropagatedLandmarks from_five = trial.carried(trial.set_of({0, 1, 2, 3, 4}));
    trial.score("the first five", from_five);
    std::vector<double> left_out;
    for (const LeftOutExample& one : from_five.validation) {
      for (size_t k = 0; k < one.given.size(); ++k)
        if (!std::isnan(one.error(k))) left_out.push_back(100 * one.error(k) / span_of(one.given));
    }
    std::printf("  %-20s %.2f%%\n", "those left out", cv::mean(left_out)[0]);
    const LandmarkSet corrected = trial.corrected(from_first, corrections);
    trial.score("before corrections", from_first);
    trial.score("after them", trial.carried(corrected));
    means_by_engine(*runner, trial.collection());
    std::fflush(stdout);
  }
}

}  // namespace ads::test
