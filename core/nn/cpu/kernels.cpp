// It is compiled once for each set of instructions, with ADS_KERNELS as the name of its table. So
// it calls no inline function of a library: the linker might keep this file's copy for all.

#include "core/nn/cpu/kernels.h"

#ifdef __SSE2__
#include <immintrin.h>
#endif

namespace ads {
namespace {

#if defined(__AVX512BW__)
constexpr int kLanes = 16;
#elif defined(__AVX2__)
constexpr int kLanes = 8;
#else
constexpr int kLanes = 4;
#endif
constexpr int kPanel = 2 * kLanes;
constexpr int kWordBytes = 4;
constexpr int kBytesAhead = 2048;  // Weights come from main memory, so they are asked for early.

using Floats [[gnu::vector_size(kLanes * kWordBytes)]] = float;
using Ints [[gnu::vector_size(kLanes * kWordBytes)]] = std::int32_t;
using Shorts [[gnu::vector_size(kLanes * 2)]] = std::int16_t;

template <typename Value = Floats>
Value load(const void* from) {
  Value value;
  __builtin_memcpy(&value, from, sizeof value);
  return value;
}

template <typename Value>
void store(void* to, Value value) {
  __builtin_memcpy(to, &value, sizeof value);
}

Floats larger(Floats a, Floats b) {
  return a > b ? a : b;
}

float sum_of(Floats values) {
  float sum = 0;
  for (int i = 0; i < kLanes; ++i) sum += values[i];
  return sum;
}

float largest_of(Floats values) {
  float most = values[0];
  for (int i = 1; i < kLanes; ++i) most = values[i] > most ? values[i] : most;
  return most;
}

// Added to a float below 2²², it leaves the nearest integer in the lowest bits.
constexpr float kRounder = 3 << 22;

// Of x ≤ 0, to 2e-7 of itself. It stops at e⁻⁴⁰, so that no product of it is a slow subnormal.
[[gnu::always_inline]] inline Floats exponential(Floats x) {
  x = larger(x, Floats{} - 40);
  const Floats shifted = x * 1.44269504F + kRounder;
  const Floats twos = shifted - kRounder;
  const Floats r = x - twos * 0.693359375F + twos * 2.12194440e-4F;
  const Floats series =
      1 +
      r * (1 + r * (0.49999994F +
                    r * (0.16666521F + r * (0.04166839F + r * (0.00836871F + r * 0.00138146F)))));
  return __builtin_bit_cast(Floats, __builtin_bit_cast(Ints, series) +
                                        ((__builtin_bit_cast(Ints, shifted) & 0x1ff) << 23));
}

// sum + a·b, for one word of the left operand.
Floats add_product(Floats sum, const char* a, Floats b) {
  return sum + load<float>(a) * b;
}

Ints add_product(Ints sum, const char* word, Ints b) {
  const Ints a = Ints{} + load<std::int32_t>(word);
#if defined(__AVX512VNNI__)
  return Ints(_mm512_dpwssd_epi32(__m512i(sum), __m512i(a), __m512i(b)));
#elif defined(__AVX512BW__)
  return sum + Ints(_mm512_madd_epi16(__m512i(a), __m512i(b)));
#elif defined(__AVX2__)
  return sum + Ints(_mm256_madd_epi16(__m256i(a), __m256i(b)));
#elif defined(__SSE2__)
  return sum + Ints(_mm_madd_epi16(__m128i(a), __m128i(b)));
#else
  return sum + (a >> 16) * (b >> 16) + (a << 16 >> 16) * (b << 16 >> 16);
#endif
}

// kTileRows rows of one panel, whose sums stay in registers.
template <typename Sums>
[[gnu::noinline]] void multiply_tile(const Product& p, const char* panel, int row, int column) {
  const int rows = p.rows - row;
  const char* left[kTileRows];  // NOLINT(*-avoid-c-arrays)
  Sums sums[kTileRows][2];      // NOLINT(*-avoid-c-arrays)
#pragma GCC unroll 6
  for (int r = 0; r < kTileRows; ++r) {
    left[r] =
        static_cast<const char*>(p.left) + (row + (r < rows ? r : 0)) * p.left_stride * kWordBytes;
    sums[r][0] = sums[r][1] = Sums{};
  }
  const std::ptrdiff_t end = std::ptrdiff_t{p.depth} * kWordBytes;
#pragma GCC unroll 2
  for (std::ptrdiff_t at = 0; at < end; at += kWordBytes, panel += 2 * sizeof(Sums)) {
    __builtin_prefetch(panel + kBytesAhead);
    const auto first = load<Sums>(panel);
    const auto second = load<Sums>(panel + sizeof(Sums));
#pragma GCC unroll 6
    for (int r = 0; r < kTileRows; ++r) {
      sums[r][0] = add_product(sums[r][0], left[r] + at, first);
      sums[r][1] = add_product(sums[r][1], left[r] + at, second);
    }
  }
#pragma GCC unroll 2
  for (int half = 0; half < 2; ++half, column += kLanes) {
    const Floats scales =
        p.column_scales != nullptr ? load(p.column_scales + column) : Floats{} + 1;
    const Floats bias = p.bias != nullptr ? load(p.bias + column) : Floats{};
#pragma GCC unroll 6
    for (int r = 0; r < kTileRows; ++r) {
      if (r >= rows) break;
      float* out = p.out + (row + r) * p.out_stride + column;
      const float scale = p.row_scales != nullptr ? p.row_scales[row + r] : 1;
      const Floats value = __builtin_convertvector(sums[r][half], Floats) * (scales * scale) + bias;
      store(out, p.adds ? load(out) + value : value);
    }
  }
}

template <typename Sums>
void multiply(const Product& p) {
  const std::ptrdiff_t panel_bytes = std::ptrdiff_t{p.depth} * kPanel * kWordBytes;
  const char* panel = static_cast<const char*>(p.right);
  for (int column = 0; column < p.columns; column += kPanel, panel += panel_bytes) {
    for (int row = 0; row < p.rows; row += kTileRows) multiply_tile<Sums>(p, panel, row, column);
  }
}

float quantize(const float* values, int count, std::int16_t* out) {
  // No dot product exceeds the product of the lengths. This is √2³¹, less room for the rounding.
  constexpr float kLongest = 46000;
  constexpr float kLargest = 32767;
  Floats squares{};
  Floats most{};
  for (int i = 0; i < count; i += kLanes) {
    const Floats square = load(values + i) * load(values + i);
    squares += square;
    most = larger(most, square);
  }
  const float by_length = __builtin_sqrtf(sum_of(squares)) / kLongest;
  const float by_value = __builtin_sqrtf(largest_of(most)) / kLargest;
  const float scale = by_length > by_value ? by_length : by_value;
  const float inverse = scale > 0 ? 1 / scale : 0;
  for (int i = 0; i < count; i += kLanes) {
    const Ints rounded = __builtin_bit_cast(Ints, load(values + i) * inverse + kRounder);
    store(out + i, __builtin_convertvector(rounded, Shorts));
  }
  return scale;
}

void layer_norm(const float* values, int count, const float* weight, const float* bias,
                float epsilon, float* out) {
  Floats sums{};
  for (int i = 0; i < count; i += kLanes) sums += load(values + i);
  const float mean = sum_of(sums) / static_cast<float>(count);
  Floats squares{};
  for (int i = 0; i < count; i += kLanes)
    squares += (load(values + i) - mean) * (load(values + i) - mean);
  const float scale = 1 / __builtin_sqrtf(sum_of(squares) / static_cast<float>(count) + epsilon);
  for (int i = 0; i < count; i += kLanes)
    store(out + i, (load(values + i) - mean) * scale * load(weight + i) + load(bias + i));
}

// With erfc as in Abramowitz and Stegun's 7.1.26, which is good to 1.5e-7.
void gelu(float* values, int count) {
  for (int i = 0; i < count; i += kLanes) {
    const Floats x = load(values + i);
    const Floats size = larger(x, -x);
    const Floats t = 1 / (1 + 0.3275911F * 0.70710678F * size);
    const Floats series =
        t * (0.254829592F +
             t * (-0.284496736F + t * (1.421413741F + t * (-1.453152027F + t * 1.061405429F))));
    store(values + i, larger(x, Floats{}) - 0.5F * size * series * exponential(-0.5F * x * x));
  }
}

float softmax(float* values, int count) {
  Floats most = load(values);
  for (int i = 0; i < count; i += kLanes) most = larger(most, load(values + i));
  const float peak = largest_of(most);
  Floats sums{};
  for (int i = 0; i < count; i += kLanes) {
    const Floats odds = exponential(load(values + i) - peak);
    store(values + i, odds);
    sums += odds;
  }
  return 1 / sum_of(sums);
}

}  // namespace

const Kernels ADS_KERNELS{kPanel, multiply<Floats>, multiply<Ints>, quantize, layer_norm,
                          gelu,   softmax};

}  // namespace ads
