// The public interface of the ads library. It needs C++17 and no other library's headers.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace ads {

// Measures how the objects in two images differ, as `ads compare` does. Make it once, and use it
// from one thread at a time. Failures throw std::runtime_error, with a message for the user.
class [[gnu::visibility("default")]] Comparer {
 public:
  // Each is the command line's option of that name.
  struct Options {
    std::string engine = "dino";
    std::string convention = "object";
    std::filesystem::path models;  // Empty for the user's cache.
    int threads = 0;               // 0 is every core.
    double white = 0;              // 0 guesses it for each pair.
  };

  // One way in which the objects differ, once pose, viewpoint and light are removed. Each is the
  // JSON finding's field of that name.
  struct Finding {
    struct Box {
      int x = 0;
      int y = 0;
      int width = 0;
      int height = 0;
    };
    struct Point {
      double x = 0;
      double y = 0;
    };
    struct Colours {
      std::string from;  // Such as "#b3202a".
      std::string to;
      std::string from_name;  // Such as "red".
      std::string to_name;
    };
    // Against the rest of the object.
    struct Part {
      double scale = 1;
      double length = 1;
      double width = 1;
      double turn = 0;
      Point shift;
    };

    std::string kind;  // "colour", "shape", "changed", "missing", "added" or "moved".
    int x = 0;         // Its box, in the target's pixels.
    int y = 0;
    int width = 0;
    int height = 0;
    double area = 0;      // As a share of the object.
    double strength = 0;  // At least 1.
    std::string text;
    Box source_box = {};
    std::vector<std::vector<Point>> outline = {};  // Polygons in the target's pixels.
    std::optional<Colours> colours = {};           // Of a "colour" finding.
    std::optional<Part> part = {};                 // Of a "shape" finding.
  };

  // The half-width within which nine retakes in ten fall, in each measure's own unit.
  struct Uncertainty {
    std::optional<double> turn;
    std::optional<double> s;
    std::optional<double> d;
    std::optional<double> a;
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

    double turn() const { return turn_; }
    std::optional<double> d_full() const { return d_full_; }
    std::optional<double> a_light() const { return a_light_; }
    std::optional<double> a_surface() const { return a_surface_; }
    std::optional<double> worst() const { return worst_; }
    std::optional<double> d_view() const { return d_view_; }
    std::optional<double> d_shape() const { return d_shape_; }
    Uncertainty uncertainty() const { return uncertainty_; }
    bool same_object() const { return same_object_; }
    std::string seen_from() const { return seen_from_; }         // Empty for null.
    std::vector<Finding> findings() const { return findings_; }  // The strongest first.

   private:
    friend class Comparer;

    double turn_ = 0;
    std::optional<double> d_full_;
    std::optional<double> a_light_;
    std::optional<double> a_surface_;
    std::optional<double> worst_;
    std::optional<double> d_view_;
    std::optional<double> d_shape_;
    Uncertainty uncertainty_;
    bool same_object_ = false;
    std::string seen_from_;
    std::vector<Finding> findings_;
  };

  // Values for each pixel, top row first and without gaps.
  template <typename Value>
  struct Map {
    int width = 0;
    int height = 0;
    std::vector<Value> values;
  };

  // What --save writes. Masks are 255 on the object and 0 elsewhere.
  struct Maps {
    Map<unsigned char> source_mask;
    Map<unsigned char> target_mask;
    Map<float> flow;  // x, then y: from each pixel of the target to its point of the source.
    // These are on the measuring grid, and `a` is the mean error within the mask.
    Map<float> error;
    Map<unsigned char> warped_mask;
  };

  // An image in the caller's memory, which is only read, and only during the call. Its channels are
  // sRGB, alpha is not premultiplied, and the top row comes first.
  struct Pixels {
    enum class Format { grey, rgb, rgba, bgr, bgra };
    enum class Type {
      uint8,
      uint16,
      float32
    };  // Of a channel. Floats run from 0 to 1, or to `white`.

    const void* data = nullptr;
    int width = 0;
    int height = 0;
    Format format = Format::rgb;
    std::size_t row_bytes = 0;  // From one row's start to the next; 0 for no gap between rows.
    Type type = Type::uint8;
  };

  // Which object of an image is meant, in its upright pixels counted from 0. A mask outranks the
  // rest; a box and points work together.
  struct Choice {
    struct Box {
      double x = 0;
      double y = 0;
      double width = 0;
      double height = 0;
    };
    struct Point {
      double x = 0;
      double y = 0;
      bool on_object = true;  // Else it is on something to leave out.
    };

    std::optional<Box> box;
    std::vector<Point> points;
    std::filesystem::path mask;
    std::optional<Pixels> mask_pixels;  // In place of the file.
  };

  // A file, or pixels in its place.
  struct Image {
    Image() = default;
    Image(std::filesystem::path file) : path(std::move(file)) {}
    Image(const std::string& file) : path(file) {}
    Image(const char* file) : path(file) {}
    Image(const Pixels& in_memory) : pixels(in_memory) {}

    std::filesystem::path path;
    std::optional<Pixels> pixels;
  };

  // Each is the option of `ads inspect` of that name.
  struct Setup {
    std::vector<Image> good;  // A path may be a folder's.
    Image region;
    Image ignore;
    Image drawn_on;
    std::filesystem::path reference;  // In place of all those.
    std::optional<double> false_alarms;
    std::optional<double> limit;
  };

  // One part's judgement.
  struct Verdict {
    std::string verdict;          // "pass", "fail" or "unsure".
    std::optional<double> score;  // 1 is the limit. None for what cannot be read or seen.
    std::string reason;
    std::vector<Finding> findings;  // The strongest first.
    Map<float> map;                 // The score of each of the part's pixels.
    std::string nearest;            // The good part that is most like it.
    bool mirrored = false;
    std::string json;  // The whole of it, as --maps writes it.
  };

  // What one limit does to known faulty parts, and to the good ones.
  struct Escapes {
    double limit = 1;
    std::size_t escapes = 0;
    std::size_t unsure = 0;
    std::size_t good_failed = 0;
    std::string note;  // Such as "in use".
  };

  // Judges parts as `ads inspect` does, with the reference kept loaded. It may outlive its
  // comparer. Use it from one thread at a time.
  class Inspector {
   public:
    Inspector(Inspector&&) noexcept;
    Inspector& operator=(Inspector&&) noexcept;
    ~Inspector();

    Verdict judge(const Image& part) const;
    std::vector<Escapes> check(const std::vector<Image>& faulty) const;  // By limit.
    void save(const std::filesystem::path& path) const;                  // As --save-reference.

    void set_limit(double limit);
    double limit() const;
    std::string reference() const;  // Its checksum.
    // On good parts that were left out, and on how sure the limit is.
    std::vector<std::string> warnings() const;

   private:
    friend class Comparer;
    struct State;

    explicit Inspector(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
  };

  // Loads the engine, and downloads its model if need be.
  explicit Comparer(const Options& options);
  Comparer(Comparer&&) noexcept;
  Comparer& operator=(Comparer&&) noexcept;
  ~Comparer();

  // "fast", as it starts, or "best": --quality, for the comparisons that follow.
  void set_quality(const std::string& quality);
  // "affine", as it starts, or "perspective": --pose, likewise.
  void set_pose(const std::string& pose);
  // "auto", as it starts, or "whole": --object, likewise.
  void set_object(const std::string& object);
  // False as it starts: --no-mirror, likewise.
  void set_no_mirror(bool no_mirror);
  // From 1 to 100, and 5 as it starts: --findings, likewise.
  void set_findings(int most);

  Result compare(const std::filesystem::path& source, const std::filesystem::path& target,
                 const std::filesystem::path& source_mask = {});

  // The same, of images in memory.
  Result compare_pixels(const Pixels& source, const Pixels& target);
  Result compare_pixels(const Pixels& source, const Pixels& target, const Pixels& source_mask);

  // Either, with the objects chosen.
  Result compare(const std::filesystem::path& source, const std::filesystem::path& target,
                 const Choice& in_source, const Choice& in_target);
  Result compare_pixels(const Pixels& source, const Pixels& target, const Choice& in_source,
                        const Choice& in_target);

  // Those of the last comparison, which must have succeeded.
  Maps maps() const;

  // Learns from good parts with the options as they are now, or reads a reference with its own.
  Inspector inspector(const Setup& setup);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace ads
