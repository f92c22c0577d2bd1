#include "common/lanes/lanes.hpp"
#include "tests/lanes/on_gpu.hpp"

namespace heddle::test {
namespace {

__global__ void work_out(Arithmetic* all) {
    Arithmetic* const sums = all + blockIdx.x * lane_count;
    const Floats a = generate([&](int lane) { return sums[lane].a; });
    const Floats quotient = a / generate([&](int lane) { return sums[lane].b; });
    const Floats root = sqrt(a);
    each_lane([&](int lane) {
        sums[lane].quotient = quotient[lane];
        sums[lane].root = root[lane];
    });
}

}  // namespace

bool work_out_on_gpu(std::vector<Arithmetic>& sums) {
    const std::size_t bytes = sums.size() * sizeof(Arithmetic);
    Arithmetic* there = nullptr;
    cudaMalloc(&there, bytes);
    cudaMemcpy(there, sums.data(), bytes, cudaMemcpyHostToDevice);
    work_out<<<sums.size() / lane_count, lane_count>>>(there);
    cudaMemcpy(sums.data(), there, bytes, cudaMemcpyDeviceToHost);
    cudaFree(there);
    return cudaGetLastError() == cudaSuccess;
}

}  // namespace heddle::test
