#include "tests/faults/machine.hpp"

#include <algorithm>
#include <future>
#include <iostream>
#include <sstream>
#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

std::atomic<Fault> heddle_test_fault{Fault::none};
std::atomic<int> heddle_test_opened{0};
std::atomic<int> heddle_test_hung_calls{0};
std::atomic<std::size_t> heddle_test_free_bytes{0};

namespace heddle::test {
namespace {

std::filesystem::path own_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

// Beside this program, so that the two can be copied to another machine.
const ScopedVariable bundle("HEDDLE_BUNDLE", own_path().parent_path() / "faults/lv2/heddle.lv2");

}  // namespace

Machine::Machine(Fault fault) {
    heddle_test_fault = fault;
    heddle_test_free_bytes = 0;
    if (has_real_gpu) {
        setenv("HEDDLE_TEST_REAL_GPU", "1", 1);
    }
}

std::ptrdiff_t lines_with(const std::string& part, const std::list<Rig>& rigs) {
    return std::ranges::count_if(rigs, [&](const Rig& rig) { return rig.log().contains(part); });
}

void check_apart(const std::vector<std::string>& tests) {
    std::list<std::future<Finished>> children;
    for (const std::string& test : tests) {
        children.push_back(std::async(
            std::launch::async, [&] { return run_program({"timeout", "200", own_path(), test}); }));
    }
    for (auto running = children.begin(); const std::string& test : tests) {
        const Finished child = running++->get();
        INFO(test << ":\n" << child.output);
        CHECK(child.status == 0);
        CHECK(child.output.contains("All tests passed"));
        std::istringstream lines(child.output);
        for (std::string line; std::getline(lines, line);) {
            if (line.ends_with(" ms")) {
                std::cout << "When " << test << ", " << line << '\n';
            }
        }
    }
}

void Stopwatch::lap() {
    const auto now = std::chrono::steady_clock::now();
    longest_ = std::max(longest_, now - std::exchange(last_, now));
}

void Stopwatch::time(const std::function<void()>& call) {
    last_ = std::chrono::steady_clock::now();
    call();
    lap();
}

Audio Stopwatch::run(Rig& rig, const Audio& input) {
    const auto next_block = rig.next_block;
    rig.next_block = [&] {
        lap();
        return next_block();
    };
    Audio output;
    time([&] { output = rig.run(input); });
    rig.next_block = next_block;
    return output;
}

void Stopwatch::print(const std::string& what) const {
    std::cout << what << " took " << std::chrono::ceil<std::chrono::milliseconds>(longest_).count()
              << " ms\n";
}

}  // namespace heddle::test
