#include <print>

#include "tests/scenarios/stage.hpp"

int main(int count, char** arguments) {
    using namespace heddle::test;
    const std::map<std::string, void (*)(const Words&)> scenarios{{"responses", write_responses},
                                                                  {"creation", creation},
                                                                  {"loading", loading},
                                                                  {"busy", busy},
                                                                  {"silent", silent},
                                                                  {"export", export_speed},
                                                                  {"resize", resize},
                                                                  {"bad-input", bad_input},
                                                                  {"soak", soak}};
    if (count < 2 || !scenarios.contains(arguments[1])) {
        std::println(stderr, "usage: scenarios NAME [WORD...]; tools/benchmark shows each");
        return 2;
    }
    setenv("HEDDLE_BUNDLE", BUILD_ROOT "/lv2/heddle.lv2", 0);
    scenarios.at(arguments[1])({arguments + 2, arguments + count});
}
