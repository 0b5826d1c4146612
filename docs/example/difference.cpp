// Prints how the objects in two images differ.
#include <iostream>

#include <ads/ads.h>

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "Usage: difference SOURCE TARGET\n";
    return 2;
  }
  try {
    ads::Comparer comparer(ads::Comparer::Options{});
    const ads::Comparer::Result result = comparer.compare(argv[1], argv[2]);
    std::cout << result.summary << "\ntheta " << result.theta << '\n';
    if (result.d) std::cout << "d " << *result.d << '\n';
    for (const std::string& warning : result.warnings) std::cerr << warning << '\n';
    return result.reliable ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
