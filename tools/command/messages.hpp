// What the command tells the user. Any thread may call these.
#pragma once

#include <format>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace heddle::command {

template <class... Arguments>
[[noreturn]] void fail(std::format_string<Arguments...> format, Arguments&&... arguments) {
    throw std::runtime_error(std::format(format, std::forward<Arguments>(arguments)...));
}

// These write a line to standard error, and leave out one that they have written before.
void note(std::string_view line);
void warn(std::string_view line);
void report_error(std::string_view line);

// A bar on standard error, if that is a terminal. Lines written meanwhile appear above it.
void show_progress(double fraction);
void hide_progress();

}  // namespace heddle::command
