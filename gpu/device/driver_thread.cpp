#include "gpu/device/driver_thread.hpp"

#include <pthread.h>

#include <utility>

namespace heddle {

DriverThread::DriverThread(Device& device)
    : device_(device), thread_(&Queue::serve, queue_.get(), std::cref(device)) {}

DriverThread::~DriverThread() {
    {
        const std::scoped_lock lock(queue_->mutex);
        queue_->ended = true;
        queue_->posted.notify_one();
    }
    if (device_.lost()) {
        thread_.detach();
        static_cast<void>(queue_.release());
    } else {
        thread_.join();
    }
}

std::uint64_t DriverThread::post(Call call) {
    const std::scoped_lock lock(queue_->mutex);
    queue_->calls.push_back(std::move(call));
    queue_->posted.notify_one();
    return queue_->made + queue_->calls.size();
}

bool DriverThread::await(std::uint64_t number) {
    constexpr std::chrono::milliseconds nap{50};
    std::unique_lock lock(queue_->mutex);
    // Counted rather than timed, so that a stopped process does not blame the driver.
    for (int naps = 0; queue_->made < number;) {
        if (device_.lost() || naps * nap >= queue_->calls.front().limit) {
            device_.lose();
            return false;
        }
        const std::uint64_t seen = queue_->made;
        const bool moved =
            queue_->returned.wait_for(lock, nap, [&] { return queue_->made != seen; });
        naps = moved ? 0 : naps + 1;
    }
    return true;
}

void DriverThread::Queue::serve(const Device& device) {
    pthread_setname_np(pthread_self(), "heddle-driver");
    std::unique_lock lock(mutex);
    for (;;) {
        posted.wait(lock, [&] { return ended || (!calls.empty() && !device.lost()); });
        if (ended) {
            return;
        }
        std::function<void()> make = std::exchange(calls.front().make, nullptr);
        lock.unlock();
        make();
        make = nullptr;  // letting go of memory is a call into the driver too
        lock.lock();
        calls.pop_front();
        ++made;
        returned.notify_all();
    }
}

}  // namespace heddle
