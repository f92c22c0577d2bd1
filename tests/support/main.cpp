// Runs a suite on the device that HEDDLE_DEVICE names. With no arguments it leaves out the tests
// that are not for that device, and those that lack their data.
#define CATCH_CONFIG_RUNNER
#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "tests/support/catch.hpp"

int main(int count, char** arguments) {
    constexpr int skipped = 77;
    setenv("HEDDLE_BUNDLE", BUILD_ROOT "/lv2/heddle.lv2", 0);
    setenv("XDG_CONFIG_HOME", BUILD_ROOT "/tests/config", 1);  // keeps the user's own settings out
    setenv("HEDDLE_DEVICE", "cpu", 0);
    const std::string device = std::getenv("HEDDLE_DEVICE");
    if (device.starts_with("cuda") && !(HAS_CUDA && std::filesystem::exists("/dev/nvidiactl"))) {
        std::cout << (HAS_CUDA ? "There is no GPU.\n" : "This build has no GPU code.\n");
        return skipped;
    }
    std::string filter = "~[.]";
    filter += device == "cpu" ? "" : "~[slow]";
    filter += std::getenv("HEDDLE_DATA") != nullptr ? "" : "~[data]";
    const char* filtered[] = {arguments[0], filter.c_str()};
    return count > 1 ? Catch::Session().run(count, arguments) : Catch::Session().run(2, filtered);
}
