#include "gpu/device/watched_device.hpp"

#include <optional>

#include "gpu/device/driver_thread.hpp"

namespace heddle {
namespace {

constexpr const char* no_answer =
    "the GPU's driver does not answer. Restart the host to use the GPU again";

std::atomic<bool> driver_may_be_stuck{false};

// A large file may take longer, even on a bus that is far slower than any card's.
std::chrono::milliseconds limit_for(std::size_t bytes) {
    constexpr std::size_t bytes_a_millisecond = 200'000;
    return hang_limit + std::chrono::milliseconds(bytes / bytes_a_millisecond);
}

Device& with_room_for(std::size_t bytes, Device& gpu) {
    if (bytes > 0 && gpu.drives_display()) {
        const Room room = gpu.room();
        if (room.free_bytes < bytes + room.total_bytes / 4) {
            throw DeviceError("the last quarter of the GPU's memory is kept for the desktop");
        }
    }
    return gpu;
}

class WatchedDevice final : public Device {
public:
    explicit WatchedDevice(std::chrono::seconds slow_limit) : slow_limit_(slow_limit) {}

    void open(const std::function<std::shared_ptr<Device>()>& opener) {
        gpu_ = std::static_pointer_cast<Device>(ask(opener, slow_limit_));
    }

    ~WatchedDevice() override { driver_.await(let_go_of(std::move(gpu_), slow_limit_)); }

    DeviceKind kind() const override { return gpu_->kind(); }
    std::string name() const override { return gpu_->name(); }
    bool drives_display() const override { return gpu_->drives_display(); }
    std::size_t bytes_in_use() const override { return gpu_->bytes_in_use(); }

    Block allocate(std::size_t bytes) override {
        return ask_for_memory(
            [gpu = gpu_, bytes] { return with_room_for(bytes, *gpu).allocate(bytes); }, bytes);
    }
    Block allocate_link(std::size_t bytes) override {
        return ask_for_memory([gpu = gpu_, bytes] { return gpu->allocate_link(bytes); }, bytes);
    }
    Block upload(const Block& data, std::size_t bytes) override {
        return ask_for_memory(
            [gpu = gpu_, data, bytes] { return with_room_for(bytes, *gpu).upload(data, bytes); },
            bytes);
    }

    void set_jobs(std::span<const Job> jobs) override { gpu_->set_jobs(jobs); }
    void launch() override { gpu_->launch(); }
    bool finished() override { return gpu_->finished(); }
    LaunchTime time_taken() override { return gpu_->time_taken(); }

    void lose() override {
        driver_may_be_stuck = true;
        Device::lose();
        if (gpu_) {
            gpu_->lose();
        }
    }

private:
    struct Answer {
        Block result;
        std::optional<std::string> error;
    };

    Block ask(std::function<Block()> question, std::chrono::milliseconds limit) {
        const auto answer = std::make_shared<Answer>();
        auto make = [question = std::move(question), answer] {
            try {
                answer->result = question();
            } catch (const std::exception& error) {
                answer->error = error.what();
            }
        };
        if (!driver_.await(driver_.post({std::move(make), limit}))) {
            throw DeviceError(no_answer);
        }
        if (answer->error) {
            throw DeviceError(*answer->error);
        }
        return std::move(answer->result);
    }

    // Nobody waits for memory to be freed. If that hangs, the next call finds out.
    Block ask_for_memory(std::function<Block()> question, std::size_t bytes) {
        Block block = ask(std::move(question), limit_for(bytes));
        void* const memory = block.get();
        return {memory,
                [this, bytes, block = std::move(block), keep = shared_from_this()](void*) mutable {
                    let_go_of(std::move(block), limit_for(bytes));
                    keep.reset();
                }};
    }

    std::uint64_t let_go_of(Block held, std::chrono::milliseconds limit) {
        return driver_.post({[held = std::move(held)] {}, limit});
    }

    const std::chrono::seconds slow_limit_;
    std::shared_ptr<Device> gpu_;
    DriverThread driver_{*this};
};

}  // namespace

std::shared_ptr<Device> open_watched(const std::function<std::shared_ptr<Device>()>& open,
                                     std::chrono::seconds limit_to_open_or_close) {
    if (driver_may_be_stuck) {
        throw DeviceError(no_answer);
    }
    const auto device = std::make_shared<WatchedDevice>(limit_to_open_or_close);
    device->open(open);
    return device;
}

}  // namespace heddle
