#pragma once

#include <atomic>
#include <cstddef>

enum class Fault {
    none,
    no_driver,
    no_memory,
    drives_display,
    slow,  // as when another process has the GPU
    launch_fails,
    context_lost,  // reported while a launch is awaited
    kernel_hangs,
    driver_hangs,  // the call to launch never returns
    timing_hangs,  // the launcher's last call after a launch
    opening_hangs,
    closing_hangs,
    allocation_hangs,
    pinning_hangs,
    upload_hangs,
    freeing_hangs,
};

inline constexpr std::size_t faulty_gpu_bytes = std::size_t{8} << 30;

// The test defines these, and the faulty build of the library reads them.
extern "C" {
[[gnu::visibility("default")]] extern std::atomic<Fault> heddle_test_fault;
[[gnu::visibility("default")]] extern std::atomic<int> heddle_test_opened;
[[gnu::visibility("default")]] extern std::atomic<int> heddle_test_hung_calls;
// Of faulty_gpu_bytes. While it is 0, the device behind the faulty one is asked.
[[gnu::visibility("default")]] extern std::atomic<std::size_t> heddle_test_free_bytes;
}
