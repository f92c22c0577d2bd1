// Something that runs a table of jobs.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>

#include "gpu/job/job.hpp"

namespace heddle {

// Memory aligned to 128 bytes. It must not be let go of on an audio thread.
using Block = std::shared_ptr<void>;

inline constexpr int max_instances = 16384;
// An instance that is restarting holds two.
inline constexpr int max_jobs = 2 * max_instances;

// A GPU that takes this long to answer is lost.
inline constexpr std::chrono::seconds hang_limit{2};

// The values are those of the `device` port.
enum class DeviceKind { cpu, threads, gpu };

struct DeviceError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct LaunchTime {
    float unattended_us = 0, total_us = 0;
};

struct Room {
    std::size_t free_bytes = SIZE_MAX, total_bytes = SIZE_MAX;
};

// Any of its calls may throw DeviceError.
class Device : public std::enable_shared_from_this<Device> {
public:
    virtual ~Device() = default;

    virtual DeviceKind kind() const = 0;
    virtual std::string name() const = 0;
    // Other processes then take slices of its time.
    virtual bool drives_display() const { return false; }

    // For any thread but an audio thread. The first two give zeroed memory, and the host can reach
    // only that of allocate_link().
    virtual Block allocate(std::size_t bytes) = 0;
    virtual Block allocate_link(std::size_t bytes) = 0;
    virtual Block upload(const Block& host_data, std::size_t bytes) = 0;

    // For the launcher alone, which sees each launch finish before its next call.
    virtual void set_jobs(std::span<const Job> jobs) = 0;
    virtual void launch() = 0;
    virtual bool finished() = 0;
    // How long the last launch ran on after launch() had returned, and in all.
    virtual LaunchTime time_taken() = 0;

    // A lost device is never called again, not even to free its memory: its driver may be stuck.
    virtual void lose() { lost_.store(true); }
    bool lost() const { return lost_.load(std::memory_order_relaxed); }

    // Of the device's own memory.
    virtual std::size_t bytes_in_use() const { return 0; }
    // Asks the driver, which may hang, so it is for open_watched() alone.
    virtual Room room() const { return {}; }

private:
    std::atomic<bool> lost_{false};
};

std::shared_ptr<Device> open_thread_device();
// The error's message says what is wrong and what to do about it.
std::shared_ptr<Device> open_gpu(int index);

}  // namespace heddle
