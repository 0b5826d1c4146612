#pragma once

#include <cstddef>
#include <cstdint>

// The inner loops of a transformer on the CPU. LibTorch lays a layer's weights out again for every
// product, and goes through memory once more for each bias, activation and sum.
//
// A row's result depends on that row alone, so work can be shared out by rows in any way.
namespace ads {

// A product works out this many rows at a time.
constexpr int kTileRows = 6;

// out = (left · right) × row_scales × column_scales + bias. Both operands are in words of 32 bits,
// each a float or a pair of int16.
struct Product {
  int rows = 0;
  int columns = 0;  // A multiple of Kernels::panel.
  int depth = 0;    // In words.
  const void* left = nullptr;
  std::ptrdiff_t left_stride = 0;
  // In panels of Kernels::panel columns, one after another. Each is depth × panel.
  const void* right = nullptr;
  float* out = nullptr;
  std::ptrdiff_t out_stride = 0;
  // Any of these may be null.
  const float* row_scales = nullptr;
  const float* column_scales = nullptr;
  const float* bias = nullptr;
  bool adds = false;  // To what `out` holds.
};

// Each `count` is a multiple of `panel`.
struct Kernels {
  int panel;
  void (*multiply_floats)(const Product&);
  void (*multiply_int16)(const Product&);
  // Rounds to integers that the returned scale takes back to `values`. They are as large as they
  // can be while the dot product of two such rows still fits 32 bits.
  float (*quantize)(const float* values, int count, std::int16_t* out);
  void (*layer_norm)(const float* values, int count, const float* weight, const float* bias,
                     float epsilon, float* out);
  void (*gelu)(float* values, int count);
  // The softmax, but for its division: it returns what each is still to be multiplied by.
  float (*softmax)(float* values, int count);
};

// kernels.cpp, as it is compiled for each set of instructions.
extern const Kernels kPortableKernels;
extern const Kernels kAvx2Kernels;
extern const Kernels kAvx512Kernels;
extern const Kernels kVnniKernels;

// Those that this processor can run, the fastest first. It ends with null.
const Kernels* const* usable_kernels();

}  // namespace ads
