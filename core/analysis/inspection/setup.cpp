#include "core/analysis/inspection/setup.h"

#include <QFileInfo>

#include "core/analysis/inspection/inspection_csv.h"
#include "core/output/own_files.h"
#include "core/pipeline/arrays.h"

namespace ads {
namespace {

MaskSpec mask_given(const GivenImage& mask) {
  return mask.array.empty() ? MaskSpec{mask.path} : mask_of_array(mask.array, mask.path);
}

InspectionSpec spec_of_setup(const InspectionSetup& setup, Method method) {
  std::vector<std::pair<QString, cv::Mat>> arrays;
  for (const GivenImage& image : setup.good) {
    if (!image.array.empty()) arrays.emplace_back(image.path, image.array);
  }
  const GivenImage& drawn_on = setup.drawn_on;
  if (!drawn_on.array.empty()) arrays.emplace_back(drawn_on.path, drawn_on.array);
  const std::vector<ImageSpec> developed = images_of_arrays(arrays, method.white);

  InspectionSpec spec{{},
                      method,
                      {drawn_on.array.empty() ? ImageSpec{drawn_on.path} : developed.back(),
                       mask_given(setup.region), mask_given(setup.ignored)}};
  auto next = developed.begin();
  for (const GivenImage& image : setup.good) {
    if (!image.array.empty()) {
      spec.good.push_back(*next++);
    } else if (spec.good_folder.isEmpty() && QFileInfo(image.path).isDir()) {
      spec.good_folder = image.path;
    } else {
      for (const QString& path : parts_at({image.path}).paths) spec.good.push_back({path});
    }
  }
  return spec;
}

}  // namespace

Inspector inspector_for(const Runner& runner, const InspectionSetup& setup, const Method& method) {
  const bool is_saved = !setup.reference.isEmpty();
  const bool has_masks = !setup.region.empty() || !setup.ignored.empty();
  if (is_saved && (!setup.good.empty() || has_masks || !setup.drawn_on.empty()))
    throw Error("A reference holds its good parts and regions, so give it alone.");
  if (!setup.drawn_on.empty() && !has_masks)
    throw Error("“drawn_on” needs a region to judge or to ignore.");
  if (setup.false_alarms && setup.limit)
    throw Error("Give a share of false alarms or a limit, and not both.");
  Inspector inspector =
      is_saved ? Inspector(setup.reference) : Inspector(runner, spec_of_setup(setup, method));
  if (const QString& learnt = inspector.method().engine; learnt != method.engine)
    throw Error(QString("The reference was learnt with the %1 engine, not with %2.")
                    .arg(learnt, method.engine));
  inspector.check_engine(runner.engines(method.engine).info());
  inspector.set_most_findings(method.findings);
  if (setup.false_alarms || setup.limit)
    inspector.set_limit({setup.false_alarms.value_or(kUsualFalseAlarms), setup.limit});
  return inspector;
}

ImageSpec part_for(const Inspector& inspector, const GivenImage& part) {
  if (part.array.empty()) return {part.path};
  White white = inspector.method().white;
  return images_of_arrays({{part.path, part.array}}, white).front();
}

void save_reference(const Inspector& inspector, const QString& path) {
  check_replaceable(path);
  write_file(path, inspector.file_bytes());
}

}  // namespace ads
