#include "gpu/instance/chore.hpp"

#include <pthread.h>

#include <condition_variable>
#include <mutex>
#include <thread>

#include "gpu/schedule/signal.hpp"

namespace heddle {
namespace {

Signal doorbell;

}  // namespace

struct Chore::Service {
    // Never destroyed: a host may exit or fork while instances exist.
    static Service& get() {
        static auto* const service = new Service;
        return *service;
    }

    void serve() {
        pthread_setname_np(pthread_self(), "heddle-service");
        std::unique_lock lock(mutex);
        while (thread.get_id() == std::this_thread::get_id()) {
            const std::uint32_t seen = doorbell.count();
            for (Chore* chore : chores) {
                if (chore->asked_.load() && chore->asked_.exchange(false)) {
                    current = chore;
                    lock.unlock();
                    chore->work_();
                    lock.lock();
                    current = nullptr;
                    idle.notify_all();
                }
            }
            lock.unlock();
            doorbell.wait(seen);
            lock.lock();
        }
    }

    std::mutex mutex;
    std::condition_variable idle;
    std::list<Chore*> chores;
    Chore* current = nullptr;
    std::thread thread;
};

Chore::~Chore() {
    Service& service = Service::get();
    std::unique_lock lock(service.mutex);
    if (!place_) {
        return;
    }
    service.idle.wait(lock, [&] { return service.current != this; });
    service.chores.erase(*place_);
    if (service.chores.empty()) {
        std::thread last = std::move(service.thread);
        lock.unlock();
        doorbell.raise();
        last.join();
    }
}

void Chore::enlist() {
    Service& service = Service::get();
    const std::scoped_lock lock(service.mutex);
    if (place_) {
        return;
    }
    if (service.chores.empty()) {
        service.thread = std::thread(&Service::serve, &service);
    }
    place_ = service.chores.insert(service.chores.end(), this);
    if (asked_) {
        doorbell.raise();
    }
}

void Chore::ask() {
    if (!asked_.exchange(true)) {
        doorbell.raise();
    }
}

}  // namespace heddle
