#include "tests/parsers/parsers.h"

#include <cmath>
#include <numeric>

#include <QBuffer>
#include <QFileInfo>
#include <QTemporaryDir>

#include "core/analysis/atlas/landmark_set.h"
#include "core/analysis/atlas/template_file.h"
#include "core/analysis/inspection/inspector.h"
#include "core/base/files.h"
#include "core/document/document.h"
#include "core/document/review_file.h"
#include "core/figure/panel_content.h"
#include "core/formats/landmark_file.h"
#include "core/formats/pair_list.h"
#include "core/image/image_file.h"
#include "core/image/mask_rule.h"
#include "core/measure/comparison.h"
#include "core/models/safetensors.h"
#include "core/run/results_table.h"
#include "tests/support/encoders.h"

namespace ads::test {
namespace {

void promise(bool kept, const char* what) {
  if (!kept) throw std::logic_error(what);
}

// Not write_file(), whose care for the disk would take most of the time.
QString as_file(const QByteArray& bytes, const QString& name = "input") {
  static const QTemporaryDir kFolder;
  QFile file(kFolder.filePath(name));
  file.remove();
  promise(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size(), "no scratch file");
  return file.fileName();
}

template <typename Read>
auto unless_refused(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const Error& error) {
    promise(message_of(error).startsWith("Cannot read “"), "a refusal does not name the file");
    return std::nullopt;
  }
}

QImage small_picture() {
  QImage picture(32, 24, QImage::Format_ARGB32);
  for (int i = 0; i < 32 * 24; ++i) {
    picture.setPixel(i % 32, i / 32, qRgba(i % 32 * 8, i / 32 * 10, 90, i < 32 ? 0 : 255));
  }
  return picture;
}

void promise_whole_or_missing(const std::vector<Point>& points) {
  for (const Point& p : points) {
    promise((std::isfinite(p.x) && std::isfinite(p.y)) || (std::isnan(p.x) && std::isnan(p.y)),
            "a point is neither whole nor missing");
  }
}

std::vector<QByteArray> sample_lists() {
  return {"source,target,source_mask,class,true_d\na.png,\"b, c.png\",m.png,pot,0.25\n",
          "\xEF\xBB\xBFMy pairs\r\nsource;target;true_theta;flip\r\nin\\a.png;b.png;-1,5;1\r\n",
          "source,target,flip,XA,YA,XB,YB\n\"a\",b,0,1;2,3;4,5;6,7;8\nc,d,1,,,,\n",
          "imageA\timageB\tXA1\tYA1\tXB1\tYB1\nset/car/a.png\tset/car/b.png\t1\t2.5\t-1\t4e1\n"};
}

bool accepts_list(const QByteArray& bytes) {
  const auto list = unless_refused([&] { return open_pair_list(as_file(bytes)); });
  if (!list) return false;
  promise(!list->rows.empty(), "a list has no rows");
  for (const PairRow& row : list->rows) {
    promise(!row.source.isEmpty() && !row.target.isEmpty(), "a row lacks an image");
    promise(row.true_differences.size() == (list->has_true_differences ? kTrueMeasures.size() : 0),
            "a row has the wrong number of true differences");
    promise(row.other_cells.size() == list->other_headings.size(),
            "a row's other cells are astray");
    promise_whole_or_missing(row.source_points);
    promise_whole_or_missing(row.target_points);
  }
  return true;
}

std::vector<QByteArray> sample_tps_files() {
  return {"LM=2\n290. 108.\n-1 -1\nIMAGE=a.jpg\nID=0\nLM=2\n1.5 2\n3 4\nIMAGE=b.jpg\nID=1\n",
          "lm=1\r\n1,5 2\r\nCURVES=1\r\nPOINTS=2\r\n1 2\r\n3 4\r\nIMAGE=C:\\in\\a.jpg\r\n"
          "COMMENT=torn\r\nSCALE=0,02\r\nLM=1\r\nNA NA\r\nIMAGE=b.jpg\r\nLM=0\r\nIMAGE=c.jpg\r\n"
          "LM=1\r\n5 6\r\nIMAGE=d.jpg",
          "LM=1\n0 0\nSCALE=0\nID=a\nLM=1\n5 6\nIMAGE=b.jpg\n"
          "LM=1\n7 8\nOUTLINES=2\nPOINTS=1\n1 2\nCHAIN=2\n3 4\n07\nIMAGE=\"film%3D\".jpg\"\n"};
}

bool accepts_tps_file(const QByteArray& bytes) {
  const auto records = unless_refused([&] { return read_tps_file(as_file(bytes)); });
  if (!records) return false;
  promise(!records->empty(), "a TPS file has no records");
  for (const TpsRecord& record : *records) {
    promise_whole_or_missing(record.landmarks);
    for (const std::vector<Point>& curve : record.curves) promise_whole_or_missing(curve);
    for (const std::vector<Point>& outline : record.outlines) promise_whole_or_missing(outline);
    promise(record.scale.value_or(1) > 0, "a scale is not positive");
  }
  promise(tps_text(*records).count("LM=") == std::ssize(*records),
          "a name would start a record in geomorph");
  return accepts_list(bytes);
}

std::vector<QByteArray> sample_landmark_files() {
  return {"image,landmark,x,y,scale\na,tip,1.5,2,0.5\nb,base,NA,NA,\n",
          "Wings\r\nid;x1;y1;x2;y2\r\na;1,5;2;3;4\r\n", "tip 1 2\nbase 3 4\n",
          "<shapes>\n<scaling>0.5</scaling>\n<landmarks.pixel>\neye\t1\t2\n</landmarks.pixel>\n"
          "<curves.pixel>\n<back>\n0\t5\n11\t5\n</back>\n</curves.pixel>\n</shapes>\n"};
}

bool accepts_landmark_file(const QByteArray& bytes) {
  const auto records = unless_refused([&] { return read_landmark_file(as_file(bytes)); });
  if (!records) return false;
  promise(!records->empty(), "a landmark file has no records");
  for (const TpsRecord& record : *records) {
    promise_whole_or_missing(record.landmarks);
    for (const std::vector<Point>& curve : record.curves) promise_whole_or_missing(curve);
    promise(record.scale.value_or(1) > 0, "a scale is not positive");
  }
  return true;
}

std::vector<QByteArray> sample_landmark_sets() {
  return {
      R"({"format":"ads-landmarks","version":1,"curves":[1],"scales":[{"image":"a","scale":0.5}],
"examples":[{"image":"a","sha256":"","points":[[1,2],null]}],"corrections":[]})",
      R"({"format":"ads-landmarks","version":2,"curves":[1],
"labels":[{"image":"a","sha256":"11","scale":0.5,"id":"x"}],
"examples":[{"image":"a","sha256":"11","imported":true,"points":[[1,2],[3,4]]}],
"corrections":[{"image":"b","sha256":"22","index":1,"count":2,"place":[5,6]}],
"earlier":[{"example":{"image":"a","sha256":"11","imported":false,"points":[[7,8]]},
"corrections":[{"image":"b","sha256":"22","index":0,"count":1,"place":null}]}]})"};
}

bool accepts_landmark_set(const QByteArray& bytes) {
  const QString folder = QFileInfo(as_file(bytes, "ads-landmarks.json")).path();
  const auto set = unless_refused([&] { return read_landmark_set(folder); });
  if (!set) return false;
  for (const LandmarkExample& example : set->examples) {
    promise(example.points.size() == set->count(), "examples differ in their numbers of points");
    promise_whole_or_missing(example.points);
  }
  promise(std::reduce(set->curves.begin(), set->curves.end()) <= set->count(),
          "the curves have more points than an example");
  for (const ImageLabel& label : set->labels)
    promise(label.scale.value_or(1) > 0, "a scale is not positive");
  for (const LandmarkCorrection& correction : set->corrections)
    promise(correction.index < correction.count, "a correction is of no landmark");
  return true;
}

std::vector<QByteArray> sample_weights() {
  const QByteArray header = R"({"b":{"dtype":"F32","shape":[2],"data_offsets":[0,8]}})";
  return {to_safetensors({{{"w", {{2, 3}, {0, 1, -2, 0.5, 1024, -0.25}}}}, {{"format", "test"}}}),
          char(header.size()) + QByteArray(7, '\0') + header + QByteArray(8, '\1')};
}

bool accepts_weights(const QByteArray& bytes) {
  const auto weights = unless_refused([&] { return parse_safetensors(bytes, "weights"); });
  if (!weights) return false;
  for (const auto& [name, array] : weights->arrays) {
    size_t count = 1;
    for (const auto side : array.shape) count *= side;
    promise(count == array.values.size(), "an array does not fill its shape");
  }
  return true;
}

std::vector<QByteArray> sample_documents() {
  const cv::Size size(32, 24);
  const SplineBasis basis(lattice({4, 4, 20, 14}, {2, 2}));
  std::vector<Point> moved = basis.knots();
  moved[0].x += 1;
  Alignment found;
  found.source_from_target = {translation({1, 2}), Spline(basis, moved)};
  found.source_mask = found.target_mask = Mask::of_box({6, 5, 18, 12}, size);
  Document document;
  document.pair.images = {{"source", small_picture()}, {"target", small_picture()}};
  document.pair.corrections = {.sizes = {size, size},
                               .prompts = {{cv::Rect2d(2, 3, 25, 18)}, {.clicks = {{{9, 8}}}}},
                               .strokes = {{{{16, 12}, {17, 13}}, 2, false}},
                               .landmarks = {{{10, 10}, {11, 9}}, {{20, 15}, {19, 14}}}};
  const auto written = [&] {
    const QString path = as_file({});
    write_document(path, document, {});
    return read_file(path);
  };
  const QByteArray without_result = written();
  document.finding_edits = {{.box = {2, 3, 9, 9}, .text = "Torn", .rank = 1}};
  document.pair.saved =
      std::make_shared<SavedResult>(SavedResult{{}, {}, document.pair.corrections, found, found});
  return {written(), without_result};
}

// A document that opens can also be corrected, measured and shown.
bool accepts_document(const QByteArray& bytes) {
  const auto document = unless_refused([&] { return read_document(as_file(bytes)); });
  if (!document) return false;
  const SavedResult* saved = document->pair.saved.get();
  const BySide<cv::Size>& sizes = document->pair.corrections.sizes;
  if (!saved || std::max(sizes.source.area(), sizes.target.area()) > 10'000) return true;
  const auto grey = [](cv::Size size) { return Input{"", {cv::Mat3b(size, cv::Vec3b::all(99))}}; };
  for (const Alignment& alignment :
       {saved->shown,
        with_landmarks(painted(saved->found, saved->corrections), saved->corrections.landmarks)}) {
    const Comparison comparison = explain({grey(sizes.source), grey(sizes.target)}, alignment);
    for (const Measure measure : kMeasures) {
      const std::optional<double> value =
          value_of(comparison.measures[document->convention], measure);
      promise(std::isfinite(value.value_or(0)), "a measure is not a number");
    }
    promise(
        !panel_content(scene_of(comparison), Panel::subtract, document->overlays).picture.empty(),
        "a heatmap is missing");
  }
  return true;
}

std::vector<QByteArray> sample_tables() {
  return {
      "row,source,target,status,message,reliable,confidence,mirrored,s,d,pck_0.1,engine,mask,"
      "convention,inputs,ID\n7,'-a.png,b.png,ok,,true,0.9,false,1.5,0.25,1,dino,box,paper,i0,x\n"
      "8,a.png,c.png,error,Gone.,,,,,,,,,paper,,y\n"};
}

bool accepts_table(const QByteArray& bytes) {
  auto list = unless_refused([&] { return open_pair_list(as_file(bytes)); });
  const auto table = list ? unless_refused([&] { return take_results(*list); }) : std::nullopt;
  if (!table) return false;
  promise(table->results.empty() || table->results.size() == list->rows.size(),
          "a row lacks its result");
  for (size_t row = 0; row < table->results.size(); ++row) {
    promise(list->rows[row].other_cells.size() == list->other_headings.size(),
            "a row's own cells are astray");
    for (const Measure measure : kMeasures) {
      promise(std::isfinite(value_of(*table->results[row], table->convention, measure).value_or(0)),
              "a measure is not a number");
    }
  }
  return true;
}

std::vector<QByteArray> sample_reviews() {
  return {R"({"format":"ads review","version":1}
{"mark":{"inputs":"i1","is":"accepted"},"pair":["a","b"]}
{"notes":"Torn","pair":["a","b","#2"]}
{"corrections":{"inputs":"i1","landmarks":[],"source_box":[1,2,8,9],"source_size":[32,24],"strokes":[],"target_size":[32,24]},"pair":["a","b"]}
{"pair":["a","b"],"result":{"ads":"1","choices":"c","confidence":0.5,"corrected":false,"engine":"dino","finding":"","inputs":"i1","keypoints":{"errors":[[1],[2],[3]],"lengths":[4,5,6]},"mask":"box","message":"","method":"dino affine","mirrored":false,"object":[1,1,1,0,null],"paper":[2],"pose":"affine","reliable":true,"selector":"","target_mask":"alpha"}}
{"finding_edits":[{"box":[1,2,8,9],"kind":"shape","part":"Lid"}],"pair":["a","b"]}
{"view":{"descending":true,"filter":"d>0","layout":"strip","sorted_by":"d"}}
{"place":["a","b"]}
)"};
}

bool accepts_review(const QByteArray& bytes) {
  const PairList list{.origin = {}, .root = {}, .rows = {{"a", "b"}, {"a", "b"}}};
  const auto review = unless_refused([&] { return read_review(as_file(bytes), list); });
  if (!review) return false;
  promise(
      review->place.value_or(0) < 2 && (review->work.empty() || review->work.rbegin()->first < 2),
      "work is on no row");
  for (const ReviewedResult& kept : review->results) {
    promise(kept.row < 2 && !kept.result.inputs.isEmpty(), "a result could never be checked");
    const auto& errors = kept.result.keypoints;
    promise(!errors || std::isfinite(errors->pck(Stage::deformed, 0.1)), "a score is not a number");
  }
  return review->warnings.isEmpty();
}

std::vector<QByteArray> sample_templates() {
  const cv::Mat3b picture(12, 16, cv::Vec3b::all(90));
  const Configuration points{{2, 2}, {12, 2}, {12, 9}, {2, 9}};
  const auto atlas = std::make_shared<const Atlas>(picture, cv::Mat1b(picture.size(), 255), points,
                                                   std::vector<double>(4, 1));
  return {template_file({atlas, points, picture, {{points, 0.1, 1}}})};
}

bool accepts_template(const QByteArray& bytes) {
  const auto model = unless_refused([&] { return read_template(as_file(bytes)); });
  if (!model) return false;
  const Atlas& atlas = *model->atlas;
  promise(model->mean_picture.size() == atlas.image().size(), "the pictures differ in size");
  for (const ShapeComponent& component : model->components) {
    promise(
        std::isfinite(score_on(component, atlas.procrustes(), atlas.points(), model->mean_shape)),
        "a score is not a number");
  }
  return true;
}

// The bodies of files, since a checksum would refuse every change.
std::vector<QByteArray> sample_references() {
  const Mask object = Mask::whole({32, 24});
  const PartFrame frame = frame_around(object, {}, {});
  const cv::Mat3b picture(frame.grid, cv::Vec3b::all(90));
  const PartView view{
      picture, frame.object, frame.object, cv::Mat2f(shift_cells(frame), cv::Vec2f()), 0, {}, {}};
  const cv::Mat1f token(1, 2, 0.7F);
  return {reference_body({.method = {},
                          .model = {},
                          .exemplar = {.picture = small_picture(), .mask = {.saved = object}},
                          .frame = frame,
                          .good = {{"a", picture}},
                          .patches = {{token}, {0}, token, cv::Mat1f::eye(2, 2)},
                          .places = learn_places({view}, frame.object, {}).model,
                          .place_parts = {0},
                          .tolerances = tolerances_for({}),
                          .warnings = {}})};
}

bool accepts_reference(const QByteArray& body) {
  const auto inspector =
      unless_refused([&] { return Inspector("input", reference_file_bytes({body, {}})); });
  if (!inspector) return false;
  const Reference& reference = inspector->reference();
  const cv::Mat1b& object = reference.frame.object;
  const PartView view{reference.places.pictures.at(0),
                      object,
                      object,
                      cv::Mat2f(shift_cells(reference.frame), cv::Vec2f()),
                      0,
                      {},
                      {}};
  const PlaceScores scores = score_places(view, reference.places);
  promise(reference.place_parts.at(scores.nearest) < reference.good.size(), "a part is missing");
  promise(std::isfinite(inspector->limit()), "the limit is not a number");
  return true;
}

std::vector<QByteArray> sample_images() {
  std::vector<QByteArray> files;
  for (const char* format : {"JPEG", "PNG", "WEBP", "TIFF", "BMP"}) {
    QBuffer file;
    promise(small_picture().save(&file, format), "a format cannot be written");
    files.push_back(file.data());
  }
  const cv::Mat3b rgb = to_image(small_picture(), "").rgb;
  cv::Mat deep;
  rgb.convertTo(deep, CV_16U, 16);
  files.push_back(tiff_file(deep, {.tile = 16, .planes = true}));
  files.push_back(tiff_file(cv::Mat3f(rgb), {.format = SAMPLEFORMAT_IEEEFP}));
  std::vector<cv::Mat> planes;
  cv::split(deep, planes);
  files.push_back(tiff_pages(
      planes,
      described_as(
          "<?xml version='1.0'?><OME UUID='a'><Image><Pixels DimensionOrder='XYCZT' SizeC='3' "
          "SizeZ='1' "
          "SignificantBits='12'><TiffData IFD='2'/><TiffData FirstC='2'><UUID>a</UUID></TiffData>"
          "</Pixels></Image></OME>")));
  files.push_back(tiff_pages(planes, described_as("ImageJ=1.54\nimages=3\nchannels=3\n")));
  files.push_back(imagej_stack(planes));
  files.push_back(heif_file(rgb, heif_compression_AV1));
  // A phone's file, and a grid of grey. HEVC takes no smaller picture.
  const cv::Mat4b rgba(64, 64, cv::Vec4b(200, 90, 30, 255));
  files.push_back(with_shared_references(heif_file(rgba, heif_compression_HEVC)));
  const cv::Mat1b grey(rgba.size(), 120);
  files.push_back(as_grid(heif_file(grey, heif_compression_AV1), grey.size()));
  files.push_back(jxl_file(rgb));
  files.push_back("P5 2 1 4095\n\1\2\3\4");
  return files;
}

bool accepts_image(const QByteArray& bytes) {
  const QString path = as_file(bytes);
  const auto image = unless_refused([&] { return read_image(path); });
  if (!image) return false;
  promise(!image->empty(), "an image has no pixels");
  promise(image->alpha.empty() || image->alpha.size() == image->size(), "alpha has another size");
  // Any picture can also be given as a mask.
  const cv::Mat1b marked = marked_pixels(read_raw_image(path), {}, "mask").pixels;
  promise(marked.size() == image->size(), "a mask has another size");
  return true;
}

}  // namespace

const std::map<QString, Parser>& parsers() {
  static const std::map<QString, Parser> kParsers{
      {"pair_list", {sample_lists, accepts_list}},
      {"tps", {sample_tps_files, accepts_tps_file}},
      {"landmark_file", {sample_landmark_files, accepts_landmark_file}},
      {"landmarks", {sample_landmark_sets, accepts_landmark_set}},
      {"safetensors", {sample_weights, accepts_weights}},
      {"document", {sample_documents, accepts_document}},
      {"results", {sample_tables, accepts_table}},
      {"template", {sample_templates, accepts_template}},
      {"reference", {sample_references, accepts_reference}},
      {"review", {sample_reviews, accepts_review}},
      {"image", {sample_images, accepts_image}}};
  return kParsers;
}

}  // namespace ads::test
