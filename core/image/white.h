#pragma once

// The white level of images that do not state their range, such as 12 bits stored in 16.
namespace ads {

// The value that is read as white. Images that are held against each other share one.
struct White {
  double value = 0;      // 0 where it is still to be guessed.
  bool guessed = false;  // Else the user gave it.

  bool operator==(const White&) const = default;
};

// Throws an Error unless `value` can be a white.
White given_white(double value);

// What images share, from the highest of their least_white(). It is none if none needs one.
White guessed_white(double least);

// What an image is read with, from its own least_white(). It is none if the image states its range.
White white_in_use(double least, const White& shared);

}  // namespace ads
