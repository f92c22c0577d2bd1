#include "tools/command/messages.hpp"

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <mutex>
#include <set>
#include <string>

namespace heddle::command {
namespace {

constexpr int bar_width = 40;

std::mutex mutex;
int shown_percent = -1;

void erase_bar() {
    if (std::exchange(shown_percent, -1) >= 0) {
        std::cerr << "\r\033[K";
    }
}

}  // namespace

void note(std::string_view line) {
    static std::set<std::string> written;
    const std::scoped_lock lock(mutex);
    if (const auto [kept, is_new] = written.emplace(line); is_new) {
        erase_bar();
        std::println(std::cerr, "{}", *kept);
    }
}

void warn(std::string_view line) { note(std::format("heddle: warning: {}", line)); }

void report_error(std::string_view line) { note(std::format("heddle: {}", line)); }

void show_progress(double fraction) {
    static const bool is_terminal = isatty(STDERR_FILENO) != 0;
    const int percent = std::clamp(static_cast<int>(fraction * 100), 0, 100);
    const std::scoped_lock lock(mutex);
    if (is_terminal && percent != shown_percent) {
        shown_percent = percent;
        const std::string filled(percent * bar_width / 100, '#');
        std::print(std::cerr, "\r[{:<{}}] {:3}%", filled, bar_width, percent);
    }
}

void hide_progress() {
    const std::scoped_lock lock(mutex);
    erase_bar();
}

}  // namespace heddle::command
