#pragma once

#include <format>
#include <string>
#include <string_view>

#include "common/files/text.hpp"

namespace heddle::command {

inline void append_item(std::string& list, std::string_view item) {
    list.append(list.empty() ? "" : ", ").append(item);
}

inline std::string counted(size_t count, std::string_view noun) {
    return std::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace heddle::command
