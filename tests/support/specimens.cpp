#include "tests/support/specimens.h"

#include <QFileInfo>

#include "core/align/classical/classical_engine.h"
#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/image/resample.h"
#include "tests/support/fixtures.h"

namespace ads::test {

Card::Card(int seed) : picture_(240, 320, cv::Vec3b(200, 200, 200)) {
  textured_picture(box().size(), seed).copyTo(picture_(box()));
}

Affine Card::placed(int pose, double widening) {
  cv::RNG random(1000 + 77 * pose);
  const double scale = random.uniform(0.9, 1.1);
  const double degrees = random.uniform(-12.0, 12.0);
  const double shift = random.uniform(-8.0, 8.0);
  return translation({shift, -shift / 2}) *
         about(centre_of({320, 240}), rotation(degrees) * scaling(scale * widening, scale));
}

void Card::write(const QString& path, const Affine& image_from_card,
                 const cv::Mat3b& edited) const {
  make_folder(QFileInfo(path).path());
  write_png(path, to_qimage(resample(edited.empty() ? picture_ : edited, image_from_card.inverse(),
                                     picture_.size())));
}

CountingEngine::CountingEngine(std::unique_ptr<Engine> inner)
    : inner_(inner ? std::move(inner) : make_classical_engine()) {}

Estimate CountingEngine::estimate(const Image& source, const Image& target,
                                  const Guidance& guidance, const Control& control) {
  ++count_;
  return inner_->estimate(source, target, guidance, control);
}

}  // namespace ads::test
