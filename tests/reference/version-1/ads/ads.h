// The public interface of the ads library. It needs C++17 and no other library's headers.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ads {

// Measures how the objects in two images differ, as `ads compare` does. Make it once, and use it on
// the thread that made it. Failures throw std::runtime_error, with a message for the user.
class [[gnu::visibility("default")]] Comparer {
 public:
  // Each is the command line's option of that name.
  struct Options {
    std::string engine = "dino";
    std::string convention = "object";
    std::filesystem::path models;  // Empty for the user's cache.
    int threads = 0;               // 0 is every core.
  };

  // Each is the JSON result's field of that name.
  struct Result {
    double s = 1;
    double sx = 1;
    double sy = 1;
    double shear = 0;
    double theta = 0;
    double t = 0;
    double tx = 0;
    double ty = 0;
    std::optional<double> d;
    std::optional<double> a;
    double mse = 0;
    bool mirrored = false;
    double coverage = 0;
    double confidence = 0;
    bool reliable = false;
    std::string summary;
    std::vector<std::string> warnings;
    std::string json;  // The whole of it, with the warp.
  };

  // Loads the engine, and downloads its model if need be.
  explicit Comparer(const Options& options);
  Comparer(Comparer&&) noexcept;
  Comparer& operator=(Comparer&&) noexcept;
  ~Comparer();

  Result compare(const std::filesystem::path& source, const std::filesystem::path& target,
                 const std::filesystem::path& source_mask = {});

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace ads
