#include <algorithm>
#include <thread>

#include "gpu/device/cuda_context.hpp"
#include "gpu/device/kernel.hpp"
#include "gpu/device/pinned_pool.hpp"
#include "gpu/device/watched_device.hpp"

namespace heddle {
namespace {

using Current = CudaContext::Current;

// Small enough that a launch never queues long behind one.
constexpr std::size_t upload_chunk = 256 << 10;
constexpr std::size_t table_bytes = max_jobs * sizeof(Job);
// A card may have to wake, and the driver may have to compile the kernel for it.
constexpr std::chrono::seconds limit_to_open_or_close{60};

bool is_idle(cudaStream_t stream) {
    const cudaError_t result = cudaStreamQuery(stream);
    if (result == cudaErrorNotReady) {
        return false;
    }
    check(result);
    return true;
}

class CudaDevice final : public Device {
public:
    // Whatever this makes before it throws goes with the context.
    explicit CudaDevice(int index) : context_(index) {
        const Current current(context_);
        int lowest = 0;
        int highest = 0;
        check(cudaDeviceGetStreamPriorityRange(&lowest, &highest));
        check(cudaStreamCreateWithPriority(&launches_, cudaStreamNonBlocking, highest));
        check(cudaStreamCreateWithPriority(&chores_, cudaStreamNonBlocking, lowest));
        check(cudaEventCreate(&began_));
        check(cudaEventCreate(&ended_));
        check(cudaMalloc(reinterpret_cast<void**>(&table_), table_bytes));
        staged_table_ = static_cast<Job*>(pinned_.take(table_bytes));

        // Loading the kernel takes long, and fails if it was not built for this card.
        check(launch_kernel(table_, 0, launches_));
        check(cudaStreamSynchronize(launches_));

        cudaMemPoolProps properties{};
        properties.allocType = cudaMemAllocationTypePinned;
        properties.location.type = cudaMemLocationTypeDevice;
        properties.location.id = index;
        check(cudaMemPoolCreate(&pool_, &properties));
    }

    ~CudaDevice() override {
        if (lost()) {
            context_.abandon();
            pinned_.abandon();
            return;
        }
        const Current current(context_);
        cudaStreamSynchronize(chores_);
        cudaMemPoolDestroy(pool_);
    }

    DeviceKind kind() const override { return DeviceKind::gpu; }
    std::string name() const override { return context_.name(); }
    bool drives_display() const override { return context_.drives_display(); }
    std::size_t bytes_in_use() const override { return bytes_in_use_; }

    Room room() const override {
        require_alive();
        const Current current(context_);
        Room room;
        check(cudaMemGetInfo(&room.free_bytes, &room.total_bytes));
        // The pool keeps what is freed until a stream is synchronized, and ours are only polled.
        std::uint64_t pooled = 0;
        check(cudaMemPoolGetAttribute(pool_, cudaMemPoolAttrReservedMemCurrent, &pooled));
        room.free_bytes += pooled - bytes_in_use_;
        return room;
    }

    Block allocate(std::size_t bytes) override {
        return fill(bytes, [&](void* to) { check(cudaMemsetAsync(to, 0, bytes, chores_)); });
    }

    Block upload(const Block& host_data, std::size_t bytes) override {
        return fill(bytes, [&](void* to) {
            for (std::size_t at = 0; at < bytes && !lost(); at += upload_chunk) {
                check(cudaMemcpyAsync(static_cast<std::byte*>(to) + at,
                                      static_cast<const std::byte*>(host_data.get()) + at,
                                      std::min(upload_chunk, bytes - at), cudaMemcpyHostToDevice,
                                      chores_));
            }
        });
    }

    Block allocate_link(std::size_t bytes) override {
        require_alive();
        const Current current(context_);
        return {pinned_.take(bytes), [this, bytes, keep = shared_from_this()](void* memory) {
                    pinned_.give_back(memory, bytes);
                }};
    }

    void set_jobs(std::span<const Job> jobs) override {
        const Current current(context_);
        std::ranges::copy(jobs, staged_table_);
        job_count_ = static_cast<int>(jobs.size());
        check(cudaMemcpyAsync(table_, staged_table_, jobs.size_bytes(), cudaMemcpyHostToDevice,
                              launches_));
    }

    void launch() override {
        const Current current(context_);
        check(cudaEventRecord(began_, launches_));
        check(launch_kernel(table_, job_count_, launches_));
        check(cudaEventRecord(ended_, launches_));
    }

    bool finished() override {
        const Current current(context_);
        return is_idle(launches_);
    }

    LaunchTime time_taken() override {
        const Current current(context_);
        float milliseconds = 0;
        check(cudaEventElapsedTime(&milliseconds, began_, ended_));
        return {1000 * milliseconds, 1000 * milliseconds};
    }

private:
    void require_alive() const {
        if (lost()) {
            throw DeviceError("the GPU has stopped working");
        }
    }

    template <class Write>
    Block fill(std::size_t bytes, Write&& write) {
        if (bytes == 0) {
            return {};
        }
        require_alive();
        const Current current(context_);
        void* memory = nullptr;
        check(cudaMallocFromPoolAsync(&memory, bytes, pool_, chores_));
        bytes_in_use_ += bytes;
        Block block(memory, [this, bytes, keep = shared_from_this()](void* unused) {
            release(unused, bytes);
        });
        write(memory);
        // Polled, because the driver's own wait would never return from a hung GPU.
        while (!is_idle(chores_)) {
            require_alive();
            std::this_thread::sleep_for(std::chrono::microseconds(10));
        }
        require_alive();
        return block;
    }

    void release(void* memory, std::size_t bytes) {
        bytes_in_use_ -= bytes;
        if (!lost()) {
            const Current current(context_);
            cudaFreeAsync(memory, chores_);
        }
    }

    PinnedPool pinned_;  // outlives the context, whose end unpins it
    CudaContext context_;
    cudaStream_t launches_ = nullptr;
    cudaStream_t chores_ = nullptr;
    cudaEvent_t began_ = nullptr;
    cudaEvent_t ended_ = nullptr;
    cudaMemPool_t pool_ = nullptr;
    Job* table_ = nullptr;
    Job* staged_table_ = nullptr;
    int job_count_ = 0;
    std::atomic<std::size_t> bytes_in_use_{0};
};

}  // namespace

std::shared_ptr<Device> open_gpu(int index) {
    return open_watched([index] { return std::make_shared<CudaDevice>(index); },
                        limit_to_open_or_close);
}

}  // namespace heddle
