#pragma once

#include <atomic>
#include <csignal>

namespace heddle::command {

// While this lives, a signal to stop is only noted, so that unfinished files can be removed. It
// takes effect on destruction, or when it comes a second time.
class Interruption {
public:
    Interruption() {
        for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
            struct sigaction action{};
            sigaction(number, nullptr, &action);
            if (action.sa_handler != SIG_IGN) {  // as under nohup
                action.sa_handler = [](int caught) { caught_ = caught; };
                action.sa_flags = SA_RESETHAND | SA_RESTART;
                sigaction(number, &action, nullptr);
            }
        }
        std::signal(SIGXFSZ, SIG_IGN);  // past the limit on file size, let the write fail instead
    }

    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    ~Interruption() {
        if (requested()) {
            std::raise(caught_);
        }
    }

    static bool requested() { return caught_ != 0; }

private:
    static inline std::atomic<int> caught_ = 0;
};

}  // namespace heddle::command
