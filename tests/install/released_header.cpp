// Built against the header of release 0.1.0 and run with today's library, as a user's old program
// is.
#include <cmath>
#include <iostream>

#include "tests/reference/version-1/ads/ads.h"

int main(int, char** argv) {
  ads::Comparer::Options options;
  options.engine = "classical";
  options.convention = "paper";
  options.threads = 1;
  ads::Comparer first(options);
  ads::Comparer comparer = std::move(first);
  const ads::Comparer::Result same = comparer.compare(argv[1], argv[1]);
  std::cout << same.json;
  const bool numbers = std::abs(same.s - 1) + std::abs(same.theta) + same.d.value_or(1) +
                           same.a.value_or(1) + same.mse + std::abs(same.coverage - 1) <
                       1e-2;
  const bool rest = same.reliable && !same.mirrored && same.confidence > 0.5 &&
                    same.json.find(same.summary) != std::string::npos &&
                    same.json.find(R"("convention": "paper")") != std::string::npos;
  return numbers && rest ? 0 : 1;
}
