// A GPU that fails on demand. Behind it is the real one or the threads device.
#include <unistd.h>

#include <cstdlib>
#include <random>

#include "gpu/device/watched_device.hpp"
#include "tests/faults/fault.hpp"

namespace heddle {
namespace {

void fail_if(Fault fault, const char* message) {
    if (heddle_test_fault == fault) {
        throw DeviceError(message);
    }
}

void hang_if(Fault fault) {
    if (heddle_test_fault == fault) {
        ++heddle_test_hung_calls;
        for (;;) {
            pause();
        }
    }
}

Block whose_freeing_may_hang(const Block& block) {
    return {block.get(), [block](void*) { hang_if(Fault::freeing_hangs); }};
}

class FaultyGpu final : public Device {
public:
    explicit FaultyGpu(std::shared_ptr<Device> sound) : sound_(std::move(sound)) {}
    ~FaultyGpu() override { hang_if(Fault::closing_hangs); }

    DeviceKind kind() const override { return DeviceKind::gpu; }
    std::string name() const override { return "a faulty GPU"; }
    bool drives_display() const override { return heddle_test_fault == Fault::drives_display; }
    std::size_t bytes_in_use() const override { return 64 << 20; }
    Room room() const override {
        const std::size_t free_bytes = heddle_test_free_bytes;
        return free_bytes > 0 ? Room{free_bytes, faulty_gpu_bytes} : sound_->room();
    }

    Block allocate(std::size_t bytes) override {
        fail_if(Fault::no_memory, "out of memory");
        hang_if(Fault::allocation_hangs);
        return whose_freeing_may_hang(alive().allocate(bytes));
    }
    Block allocate_link(std::size_t bytes) override {
        hang_if(Fault::pinning_hangs);
        return whose_freeing_may_hang(alive().allocate_link(bytes));
    }
    Block upload(const Block& data, std::size_t bytes) override {
        hang_if(Fault::upload_hangs);
        return whose_freeing_may_hang(alive().upload(data, bytes));
    }
    void set_jobs(std::span<const Job> jobs) override { sound_->set_jobs(jobs); }

    void launch() override {
        fail_if(Fault::launch_fails, "the launch failed");
        hang_if(Fault::driver_hangs);
        if (heddle_test_fault == Fault::slow) {
            usleep(random_() % 5000);
        }
        dropped_ =
            heddle_test_fault == Fault::kernel_hangs || heddle_test_fault == Fault::context_lost;
        if (!dropped_) {
            sound_->launch();
        }
    }

    bool finished() override {
        fail_if(Fault::context_lost, "the context is lost");
        return !dropped_ && sound_->finished();
    }

    LaunchTime time_taken() override {
        hang_if(Fault::timing_hangs);
        return sound_->time_taken();
    }

private:
    Device& alive() {
        if (lost()) {
            throw DeviceError("lost");
        }
        return *sound_;
    }

    std::shared_ptr<Device> sound_;
    std::minstd_rand random_;
    bool dropped_ = false;
};

}  // namespace

// The linker's --wrap gives these their names.
std::shared_ptr<Device> open_real_gpu(int index) asm("__real__ZN6heddle8open_gpuEi");
std::shared_ptr<Device> open_faulty_gpu(int index) asm("__wrap__ZN6heddle8open_gpuEi");

std::shared_ptr<Device> open_faulty_gpu(int index) {
    ++heddle_test_opened;
    const bool real = std::getenv("HEDDLE_TEST_REAL_GPU") != nullptr;
    const bool will_hang =
        heddle_test_fault == Fault::opening_hangs || heddle_test_fault == Fault::closing_hangs;
    const auto open = [real, index] {
        fail_if(Fault::no_driver, "no NVIDIA driver is installed");
        hang_if(Fault::opening_hangs);
        return std::make_shared<FaultyGpu>(real ? open_real_gpu(index) : open_thread_device());
    };
    // The test of closing needs the opening to succeed, which takes a real GPU longer.
    return open_watched(open, std::chrono::seconds(!will_hang ? 60 : real ? 20 : 4));
}

}  // namespace heddle
