#include "tools/command/messages.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <mutex>
#include <set>
#include <string>

namespace heddle::command {
namespace {

constexpr int bar_width = 40;

std::mutex mutex;
int shown_percent = -1;

// Not std::print, which throws: a render goes on though nobody reads its messages.
void say(const std::string& text) { std::fputs(text.c_str(), stderr); }

void erase_bar() {
    if (std::exchange(shown_percent, -1) >= 0) {
        say("\r\033[K");
    }
}

}  // namespace

void note(std::string_view line) {
    static std::set<std::string> written;
    const std::scoped_lock lock(mutex);
    if (const auto [kept, is_new] = written.emplace(line); is_new) {
        erase_bar();
        say(*kept + '\n');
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
        say(std::format("\r[{:<{}}] {:3}%", filled, bar_width, percent));
    }
}

void hide_progress() {
    const std::scoped_lock lock(mutex);
    erase_bar();
}

}  // namespace heddle::command
