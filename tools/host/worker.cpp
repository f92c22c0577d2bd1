#include "tools/host/worker.hpp"

#include <algorithm>

namespace heddle::host {
namespace {

constexpr size_t reserved_words = 512;  // so that ordinary messages allocate nothing in run()

size_t words_for(size_t bytes) { return (bytes + 7) / 8; }

void append(std::vector<uint64_t>& messages, uint32_t size, const void* data) {
    const size_t start = messages.size();
    messages.resize(start + 1 + words_for(size));
    messages[start] = size;
    std::copy_n(static_cast<const char*>(data), size,
                reinterpret_cast<char*>(messages.data() + start + 1));
}

void drain(std::vector<uint64_t>& messages, const auto& take) {
    for (size_t at = 0; at < messages.size(); at += 1 + words_for(messages[at])) {
        take(static_cast<uint32_t>(messages[at]), messages.data() + at + 1);
    }
    messages.clear();
}

}  // namespace

Worker::Worker()
    : schedule_feature{this, [](void* self, uint32_t size, const void* data) {
                           return static_cast<Worker*>(self)->schedule(size, data);
                       }} {}

void Worker::start(const LV2_Worker_Interface* interface, LV2_Handle plugin, bool threaded) {
    interface_ = interface;
    plugin_ = plugin;
    responses_.reserve(reserved_words);
    delivering_.reserve(reserved_words);
    if (threaded) {
        requests_.reserve(reserved_words);
        thread_ = std::thread([this] { serve(); });
    }
}

void Worker::stop() {
    if (thread_.joinable()) {
        {
            const std::scoped_lock lock(mutex_);
            stopping_ = true;
        }
        changed_.notify_all();
        thread_.join();
    }
    interface_ = nullptr;
}

LV2_Worker_Status Worker::schedule(uint32_t size, const void* data) {
    if (!interface_) {
        return LV2_WORKER_ERR_UNKNOWN;
    }
    if (thread_.joinable()) {
        const std::scoped_lock lock(mutex_);
        append(requests_, size, data);
        changed_.notify_all();
    } else {
        work(size, data);
    }
    return LV2_WORKER_SUCCESS;
}

void Worker::work(uint32_t size, const void* data) {
    const auto respond = [](void* handle, uint32_t response_size, const void* response) {
        auto& self = *static_cast<Worker*>(handle);
        const std::scoped_lock lock(self.mutex_);
        append(self.responses_, response_size, response);
        self.has_responses_ = true;
        return LV2_WORKER_SUCCESS;
    };
    interface_->work(plugin_, respond, this, size, data);
}

void Worker::serve() {
    Messages taken;
    taken.reserve(reserved_words);
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [this] { return stopping_ || !requests_.empty(); });
        if (requests_.empty()) {
            return;
        }
        taken.swap(requests_);
        working_ = true;
        lock.unlock();
        drain(taken, [this](uint32_t size, const void* data) { work(size, data); });
        lock.lock();
        working_ = false;
        changed_.notify_all();
    }
}

void Worker::finish_run() {
    if (has_responses_) {
        {
            const std::scoped_lock lock(mutex_);
            delivering_.swap(responses_);
            has_responses_ = false;
        }
        drain(delivering_, [this](uint32_t size, const void* data) {
            interface_->work_response(plugin_, size, data);
        });
    }
    if (interface_->end_run) {
        interface_->end_run(plugin_);
    }
}

void Worker::wait() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return requests_.empty() && !working_; });
}

}  // namespace heddle::host
