#include "gpu/device/pinned_pool.hpp"

#include <sys/mman.h>

#include <cstring>

#include "gpu/device/cuda_context.hpp"
#include "gpu/device/host_memory.hpp"

namespace heddle {
namespace {

constexpr std::size_t huge_page = 2 << 20;
constexpr std::size_t first_slab = 12 * huge_page;  // 2,048 strips at 128 frames

constexpr std::size_t round_up(std::size_t bytes, std::size_t unit) {
    return (bytes + unit - 1) / unit * unit;
}

}  // namespace

void* PinnedPool::take(std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    if (std::vector<void*>& returned = returned_[bytes]; !returned.empty()) {
        void* memory = returned.back();
        returned.pop_back();
        return std::memset(memory, 0, bytes);
    }
    const std::size_t aligned = round_up(bytes, 128);
    if (aligned > unused_bytes_) {
        grow(std::max(round_up(aligned, huge_page), slabs_->empty() ? first_slab : 0));
    }
    unused_bytes_ -= aligned;
    return static_cast<std::byte*>(unused_) + unused_bytes_;
}

void PinnedPool::give_back(void* memory, std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    returned_[bytes].push_back(memory);
}

void PinnedPool::abandon() { static_cast<void>(slabs_.release()); }

void PinnedPool::grow(std::size_t bytes) {
    std::size_t space = bytes + huge_page;
    const Block slab = allocate_on_host(space, Commit::on_use);
    void* start = slab.get();
    std::align(huge_page, bytes, start, space);
    madvise(start, bytes, MADV_HUGEPAGE);
    // After a fork, copy-on-write would move our pages away from those that the GPU sees.
    madvise(start, bytes, MADV_DONTFORK);
    std::memset(start, 0, bytes);  // page faults are kept out of the driver's lock
    check(cudaHostRegister(start, bytes, cudaHostRegisterMapped));
    slabs_->push_back(slab);
    unused_ = start;
    unused_bytes_ = bytes;
}

}  // namespace heddle
