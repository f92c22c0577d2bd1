#include <algorithm>
#include <cmath>
#include <random>

#include "tests/lanes/on_gpu.hpp"
#include "tests/support/catch.hpp"

namespace heddle::test {

TEST_CASE("the GPU's division and square root are the CPU's") {
    std::mt19937 random(1);
    const auto operand = [&] {
        const float special[] = {0, INFINITY, 1, std::nextafter(2.0F, 0.0F)};
        const float size = random() % 16 == 0
                               ? special[random() % std::size(special)]
                               : std::exp(std::uniform_real_distribution(-69.0, 69.0)(random));
        return random() % 4 == 0 ? -size : size;
    };
    std::vector<Arithmetic> sums(1 << 22);
    std::ranges::generate(sums, [&] { return Arithmetic{operand(), operand(), 0, 0}; });
    REQUIRE(work_out_on_gpu(sums));

    // Denormals are flushed on the GPU.
    const auto differs = [](float result, float wanted) {
        return std::isnan(wanted) ? !std::isnan(result)
                                  : result != wanted && std::fpclassify(wanted) != FP_SUBNORMAL;
    };
    CHECK(std::ranges::count_if(sums, [&](const Arithmetic& sum) {
              return differs(sum.quotient, sum.a / sum.b) || differs(sum.root, std::sqrt(sum.a));
          }) == 0);
}

}  // namespace heddle::test
