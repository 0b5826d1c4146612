#pragma once

class QThreadPool;

// While LibTorch loads, it holds the dynamic loader's locks, which starting a thread or first using
// some of Qt also needs. These do such things beforehand, so that the window does not freeze.
namespace ads {

// Starts all of its threads, for good and below the window's.
void keep_threads_ready(QThreadPool& pool);

void warm_up_libraries();

}  // namespace ads
