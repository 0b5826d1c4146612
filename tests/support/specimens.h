#pragma once

#include <atomic>

#include <QString>

#include "core/align/engine.h"

namespace ads::test {

// A printed card on a plain table, which local features can align without a network.
class Card {
 public:
  explicit Card(int seed = 1);

  const cv::Mat3b& picture() const { return picture_; }
  static cv::Rect box() { return {60, 50, 200, 140}; }

  // The image_from_card of a card that is wider by that factor, in the pose of that number.
  static Affine placed(int pose, double widening = 1);

  // Writes the card, or an edited copy of its picture, and makes the folder if need be.
  void write(const QString& path, const Affine& image_from_card,
             const cv::Mat3b& edited = {}) const;

 private:
  cv::Mat3b picture_;
};

// An engine, or else the classical one, counting its alignments.
class CountingEngine : public Engine {
 public:
  explicit CountingEngine(std::unique_ptr<Engine> inner = {});
  EngineInfo info() const override { return inner_->info(); }
  Estimate estimate(const Image& source, const Image& target, const Guidance& guidance,
                    const Control& control) override;
  cv::Mat1f kind_of(const Image& image, const Control& control) override {
    return inner_->kind_of(image, control);
  }
  Selection select(const Image& image, const Prompt& prompt,
                   const SelectionControl& control) override {
    return inner_->select(image, prompt, control);
  }
  int take_count() { return count_.exchange(0); }

 private:
  std::unique_ptr<Engine> inner_;
  std::atomic<int> count_ = 0;
};

}  // namespace ads::test
