#include "gpu/instance/provisioner.hpp"

#include "gpu/instance/overdub.hpp"

namespace heddle {

Provisioner::Provisioner(const Blueprint& blueprint, PrepareFile* prepare,
                         std::optional<int> period, Log log)
    : blueprint_(blueprint),
      prepare_(prepare),
      log_(std::move(log)),
      placement_(blueprint.rate, period, log_) {
    period_ = placement_.first_period();
    chore_.emplace([this] { serve(); });
    if (is_remote()) {
        chore_->enlist();
    }
    publish(files_);
}

Provisioner::~Provisioner() {
    chore_.reset();
    if (survey_wanted_) {
        overdub.answer(0);
    }
    delete ready_.load();
    free_retired();
}

std::string Provisioner::load(const FileRequest& request) {
    Files files{request};
    if (!request.empty()) {
        chore_->enlist();
        files.whole = Asset::find(prepare_, request);
    }
    split(files, live_);
    // The chore skips its turn while the lock is held, and has another however this ends.
    const std::unique_ptr<Chore, void (*)(Chore*)> ask_afterwards(
        &*chore_, [](Chore* chore) { chore->ask(); });
    const std::scoped_lock lock(mutex_);
    publish(files);
    files_ = files;
    return files.whole ? files.whole->note() : "";
}

void Provisioner::want_live(bool live) {
    if (live_.load() != live && live_.exchange(live) != live &&
        blueprint_.description.splits_when_live && is_remote()) {
        chore_->ask();
    }
}

void Provisioner::want_period(int frames) {
    period_ = frames;
    chore_->ask();
}

void Provisioner::want_survey(const Settings& settings) {
    if (is_remote() && !survey_wanted_) {
        surveyed_ = settings;
        overdub.promise_answer();
        survey_wanted_ = true;
        chore_->ask();
    }
}

Setup* Provisioner::wait_and_take(std::chrono::nanoseconds limit) {
    const std::uint32_t seen = published_.count();
    if (ready_.load() == nullptr) {
        published_.wait(seen, limit);
    }
    return take();
}

void Provisioner::retire(Setup* setup) {
    if (setup != nullptr) {
        setup->next_retired = retired_.load();
        while (!retired_.compare_exchange_weak(setup->next_retired, setup)) {
        }
        if (chore_) {
            chore_->ask();
        }
    }
}

void Provisioner::serve() {
    try {
        // A worker that is stuck in a hung driver must not hold up the other instances.
        const std::unique_lock lock(mutex_, std::try_to_lock);
        if (lock && is_remote()) {
            split(files_, live_);
            publish(files_);
            answer_survey();
        }
    } catch (const std::exception& error) {
        log_(Severity::error, std::string("an instance cannot restart: ") + error.what());
    }
    free_retired();
}

void Provisioner::answer_survey() {
    if (survey_wanted_) {
        Files files = files_;
        split(files, true);
        const Binding file = bind_asset(files.head ? files.head : files.whole, Commit::now);
        overdub.answer(measure_live_cost(blueprint_, surveyed_, file.attachment()));
        survey_wanted_ = false;
    }
}

void Provisioner::free_retired() {
    for (Setup* setup = retired_.exchange(nullptr); setup != nullptr;) {
        if (setup->remote) {
            setup->remote->drain();
        }
        delete std::exchange(setup, setup->next_retired);
    }
}

// Makes the head and the tail if they are wanted, and drops them if not.
void Provisioner::split(Files& files, bool live) const {
    const bool wanted =
        blueprint_.description.splits_when_live && is_remote() && files.whole && live;
    FileRequest request = files.request;
    request.split_frames = wanted ? placement_.timing(period_).delay : 0;
    if (std::exchange(files.split_frames, request.split_frames) == request.split_frames) {
        return;
    }
    files.head = files.tail = nullptr;
    if (wanted) {
        try {
            request.part = FilePart::head;
            const std::shared_ptr<Asset> head = Asset::find(prepare_, request);
            request.part = FilePart::tail;
            files.tail = Asset::find(prepare_, request);
            files.head = head;
        } catch (const FileError& error) {
            log_(Severity::warning, std::string("a live instance runs wholly on the CPU, since its "
                                                "file cannot be read again: ") +
                                        error.what());
        }
    }
}

void Provisioner::publish(const Files& files) {
    const std::shared_ptr<Scheduler>& preferred = placement_.scheduler();
    const bool same_file = latest_.local_file.asset == files.whole;
    // An instance that did not fit on the GPU tries again only with another file.
    const bool stays = latest_.remote && same_file && !latest_.remote->lost();
    Setup setup;
    try {
        setup = build_on(stays ? latest_.remote->scheduler() : preferred, files);
    } catch (const DeviceError& error) {
        setup = build_on(placement_.fall_back(error.what()), files);
    }
    const auto parts = [](const Setup& of) {
        return std::tuple(of.remote, of.local_file.asset, of.tail.asset, of.split_is_due);
    };
    if (published_.count() == 0 || parts(setup) != parts(latest_)) {
        delete ready_.exchange(new Setup(setup));
        latest_ = std::move(setup);
        published_.raise();
    }
}

Setup Provisioner::build_on(const std::shared_ptr<Scheduler>& scheduler, const Files& files) const {
    const auto kept_or_bound = [](const Binding& old, const std::shared_ptr<Asset>& asset,
                                  auto&& place) {
        return old.asset == asset ? old : bind_asset(asset, place);
    };
    Setup setup;
    setup.local_file =
        kept_or_bound(latest_.local_file, files.whole, scheduler ? Commit::on_use : Commit::now);
    if (!scheduler) {
        return setup;
    }
    if (scheduler->lost()) {
        throw DeviceError("lost");
    }
    const Timing timing = placement_.timing(period_);
    const Setup none;
    const bool same_stream = latest_.remote && latest_.remote->scheduler() == scheduler &&
                             latest_.remote->timing().period == timing.period;
    const Setup& old = same_stream ? latest_ : none;
    setup.remote =
        same_stream ? old.remote : std::make_shared<Stream>(blueprint_, scheduler, timing);
    setup.remote_file = kept_or_bound(old.remote_file, files.whole, scheduler->device());
    if (files.split_frames == timing.delay) {
        setup.head = kept_or_bound(old.head, files.head, Commit::now);
        setup.tail = kept_or_bound(old.tail, files.tail, scheduler->device());
    } else {
        setup.split_is_due = blueprint_.description.splits_when_live && files.whole;
    }
    return setup;
}

}  // namespace heddle
