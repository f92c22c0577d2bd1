#pragma once

#include <vector>

namespace heddle::test {

struct Arithmetic {
    float a, b;
    float quotient, root;  // a / b and sqrt(a)
};

// Fills in the results with the GPU's Floats. The count is a multiple of 32. False if it failed.
bool work_out_on_gpu(std::vector<Arithmetic>& sums);

}  // namespace heddle::test
