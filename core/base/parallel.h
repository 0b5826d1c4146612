#pragma once

#include <algorithm>

#include <opencv2/core/utility.hpp>

// Present where the system's BLAS, which OpenCV loads, runs on OpenMP.
extern "C" [[gnu::weak]] void omp_set_num_threads(int count);

// All work shares OpenCV's threads. They steal tasks, so a busy core delays little, while OpenMP's
// wait for each other at every step. An exception reaches the caller.
namespace ads {

// From now on, the matrix products of the calling thread stay on it.
inline void keep_blas_on_this_thread() {
  if (omp_set_num_threads != nullptr) omp_set_num_threads(1);
}

// For the thread that will run an engine. 0 means every core. The count holds for the process.
inline void limit_threads(int count) {
  keep_blas_on_this_thread();
  const int cores = cv::getNumberOfCPUs();
  const int wanted = count > 0 ? std::min(count, cores) : cores;
  // Setting it restarts the pool, which another thread may be using.
  if (wanted != cv::getNumThreads()) cv::setNumThreads(wanted);
}

// Calls work(0) to work(count - 1), in any order and on any thread.
template <typename Work>
void in_parallel(int count, const Work& work) {
  cv::parallel_for_({0, count}, [&](const cv::Range& part) {
    for (int i = part.start; i < part.end; ++i) work(i);
  });
}

template <typename First, typename Second>
void side_by_side(const First& first, const Second& second) {
  in_parallel(2, [&](int i) { i == 0 ? static_cast<void>(first()) : static_cast<void>(second()); });
}

}  // namespace ads
