#include "core/formats/matlab_file.h"

#include <map>
#include <memory>
#include <optional>
#include <span>

#include <QDataStream>
#include <QFile>

#include <matio.h>

#include "core/base/files.h"

namespace ads {
namespace {

// matio would fill in what is missing. After its header, a version 5 file is a row of variables,
// each a type, a length and that many bytes.
bool ends_within_a_variable(QFile& file) {
  constexpr qint64 kByteOrderAt = 126;
  file.seek(kByteOrderAt);
  QDataStream stream(&file);
  stream.setByteOrder(file.read(2) == "IM" ? QDataStream::LittleEndian : QDataStream::BigEndian);
  while (!file.atEnd()) {
    quint32 type = 0;
    quint32 length = 0;
    stream >> type >> length;
    if (stream.status() != QDataStream::Ok || length > file.size() - file.pos()) return true;
    file.seek(file.pos() + length);
  }
  return false;
}

template <typename Number>
std::optional<cv::Mat1d> matlab_values(const matvar_t& array) {
  const size_t rows = array.dims[0];
  const size_t count = rows * array.dims[1];
  if (count == 0) return cv::Mat1d(static_cast<int>(rows), static_cast<int>(array.dims[1]));
  if (array.data == nullptr || array.nbytes != count * sizeof(Number)) return std::nullopt;
  cv::Mat1d values(static_cast<int>(rows), static_cast<int>(array.dims[1]));
  for (size_t i = 0; i < count; ++i) {
    values(static_cast<int>(i % rows), static_cast<int>(i / rows)) =
        static_cast<double>(static_cast<const Number*>(array.data)[i]);
  }
  return values;
}

std::optional<cv::Mat1d> matlab_matrix(const matvar_t& array) {
  static const std::map<matio_classes, decltype(&matlab_values<double>)> kReaders{
      {MAT_C_DOUBLE, matlab_values<double>}, {MAT_C_SINGLE, matlab_values<float>},
      {MAT_C_INT8, matlab_values<int8_t>},   {MAT_C_UINT8, matlab_values<uint8_t>},
      {MAT_C_INT16, matlab_values<int16_t>}, {MAT_C_UINT16, matlab_values<uint16_t>},
      {MAT_C_INT32, matlab_values<int32_t>}, {MAT_C_UINT32, matlab_values<uint32_t>},
      {MAT_C_INT64, matlab_values<int64_t>}, {MAT_C_UINT64, matlab_values<uint64_t>}};
  if (array.rank != 2 || array.isComplex != 0 || !kReaders.contains(array.class_type))
    return std::nullopt;
  return kReaders.at(array.class_type)(array);
}

// Its cells, column by column; none if it is no cell array.
std::optional<std::span<matvar_t* const>> matlab_cells(const matvar_t* array) {
  if (array == nullptr || array->rank != 2) return std::nullopt;
  const size_t count = array->dims[0] * array->dims[1];
  if (count == 0) return std::span<matvar_t* const>();
  if (array->class_type != MAT_C_CELL || array->data == nullptr) return std::nullopt;
  return std::span(static_cast<matvar_t* const*>(array->data), count);
}

// Empty if it is no text.
QString matlab_text(const matvar_t* array) {
  if (array == nullptr || array->class_type != MAT_C_CHAR || array->data == nullptr) return {};
  const auto bytes = static_cast<qsizetype>(array->nbytes);
  return array->data_size == 2
             ? QString::fromUtf16(static_cast<const char16_t*>(array->data), bytes / 2)
             : QString::fromUtf8(static_cast<const char*>(array->data), bytes);
}

using MatlabVariable = std::unique_ptr<matvar_t, decltype(&Mat_VarFree)>;

// Null if the file has none of that name.
MatlabVariable read_matlab_variable(const QString& path, const char* name) {
  // matio would print each fault before it is reported here.
  [[maybe_unused]] static const int kSilenced = Mat_LogInitFunc("ads", [](int, char*) {});
  QFile bytes(path);
  open_for_reading(bytes);
  const std::unique_ptr<mat_t, decltype(&Mat_Close)> file(
      Mat_Open(QFile::encodeName(bytes.fileName()).constData(), MAT_ACC_RDONLY), Mat_Close);
  if (!file) throw cannot_read(path, "it is not a MATLAB file, or it is cut short");
  if (Mat_GetVersion(file.get()) == MAT_FT_MAT5 && ends_within_a_variable(bytes)) {
    throw cannot_read(path, "its MATLAB data is cut short");
  }
  return {Mat_VarRead(file.get(), name), Mat_VarFree};
}

}  // namespace

cv::Mat1d read_matlab_matrix(const QString& path, const char* name) {
  const MatlabVariable array = read_matlab_variable(path, name);
  const std::optional<cv::Mat1d> matrix = array ? matlab_matrix(*array) : std::nullopt;
  if (!matrix) throw cannot_read(path, QString("it holds no matrix of numbers named %1").arg(name));
  return *matrix;
}

std::vector<TextTable> read_matlab_tables(const QString& path, const char* name,
                                          const char* field) {
  const auto cells_in = [&](const matvar_t* array) {
    if (const auto cells = matlab_cells(array)) return *cells;
    throw cannot_read(path, QString("it holds no cell arrays named %1.%2").arg(name, field));
  };
  const MatlabVariable structure = read_matlab_variable(path, name);
  std::vector<TextTable> tables;
  for (const matvar_t* table : cells_in(Mat_VarGetStructFieldByName(structure.get(), field, 0))) {
    const std::span<matvar_t* const> cells = cells_in(table);
    TextTable& rows = tables.emplace_back(cells.empty() ? 0 : table->dims[0]);
    for (size_t i = 0; i < cells.size(); ++i) rows[i % rows.size()] << matlab_text(cells[i]);
  }
  return tables;
}

}  // namespace ads
