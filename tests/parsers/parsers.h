#pragma once

#include <map>
#include <vector>

#include <QByteArray>
#include <QString>

namespace ads::test {

// A reader of users' files, as the seeded tests and the fuzzer both try it.
struct Parser {
  std::vector<QByteArray> (*samples)();
  // False if it refuses `bytes` with an Error. If it accepts them and its result breaks a promise,
  // or it fails in another way, this throws.
  bool (*accepts)(const QByteArray& bytes);
};

const std::map<QString, Parser>& parsers();

}  // namespace ads::test
