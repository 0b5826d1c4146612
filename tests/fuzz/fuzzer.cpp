// libFuzzer's way into the parser that ADS_PARSER names. The folder of that name is its corpus.
#include <QCoreApplication>
#include <QLoggingCategory>

#include "core/base/files.h"
#include "tests/parsers/parsers.h"

namespace {

const ads::test::Parser* fuzzed_parser = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  static const QCoreApplication kApplication(*argc, *argv);
  QLoggingCategory::setFilterRules("*=false");
  const QString name = qEnvironmentVariable("ADS_PARSER");
  fuzzed_parser = &ads::test::parsers().at(name);
  ads::make_folder(name);
  for (const QByteArray& sample : fuzzed_parser->samples()) {
    ads::write_file(name + '/' + ads::sha256(sample), sample);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  fuzzed_parser->accepts({reinterpret_cast<const char*>(data), static_cast<qsizetype>(size)});
  return 0;
}
