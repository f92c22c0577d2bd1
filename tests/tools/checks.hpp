#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/tools/sandbox.hpp"

namespace heddle::test {

inline void check_mentions(const std::string& text, const std::string& part) {
    CAPTURE(text, part);
    CHECK(text.contains(part));
}

inline Outcome succeeded(const Outcome& outcome) {
    CAPTURE(outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome;
}

inline void check_refused(const Outcome& outcome, const std::string& reason) {
    CHECK(outcome.status > 0);
    check_mentions(outcome.err, reason);
}

inline void check_scaled(const std::vector<float>& got, const std::vector<float>& original,
                         double factor, double tolerance = 0) {
    REQUIRE(got.size() == original.size());
    double worst = 0;
    for (size_t i = 0; i < got.size(); ++i) {
        worst = std::max(worst, std::abs(got[i] - factor * original[i]));
    }
    CHECK(worst <= tolerance);
}

}  // namespace heddle::test
