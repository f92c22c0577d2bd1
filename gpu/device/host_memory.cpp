#include "gpu/device/host_memory.hpp"

#include <sys/mman.h>

#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#endif

namespace heddle {
namespace {

// AddressSanitizer does not know where mapped memory ends, so a block gets forbidden margins.
#if defined(__SANITIZE_ADDRESS__)
constexpr std::size_t margin = 1 << 16;
void forbid(char* first) { ASAN_POISON_MEMORY_REGION(first, margin); }
void allow(char* first) { ASAN_UNPOISON_MEMORY_REGION(first, margin); }
#else
constexpr std::size_t margin = 0;
void forbid(char* /*first*/) {}
void allow(char* /*first*/) {}
#endif

}  // namespace

Block allocate_on_host(std::size_t bytes, Commit commit) {
    if (bytes == 0) {
        return {};
    }
    const int flags =
        MAP_PRIVATE | MAP_ANONYMOUS | (commit == Commit::now ? MAP_POPULATE : MAP_NORESERVE);
    void* memory = mmap(nullptr, bytes + 2 * margin, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (memory == MAP_FAILED) {  // NOLINT(performance-no-int-to-ptr)
        throw std::bad_alloc();
    }
    char* const block = static_cast<char*>(memory) + margin;
    forbid(block - margin);
    forbid(block + bytes);
    return {block, [block, bytes](void*) {
                allow(block - margin);
                allow(block + bytes);
                munmap(block - margin, bytes + 2 * margin);
            }};
}

}  // namespace heddle
