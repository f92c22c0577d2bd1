#include "tools/command/render/pending_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <random>

#include "tools/command/messages.hpp"

namespace heddle::command {

PendingFile::PendingFile(std::filesystem::path destination, bool may_replace)
    : destination_(std::move(destination)),
      hidden_(destination_.parent_path() /
              std::format(".heddle-{:08x}.part", std::random_device()())),
      may_replace_(may_replace),
      descriptor_(open(hidden_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) {
    if (descriptor_ < 0) {
        fail_to_write();
    }
}

PendingFile::~PendingFile() {
    if (descriptor_ >= 0) {
        close(descriptor_);
    }
    unlink(hidden_.c_str());
}

void PendingFile::commit() {
    struct stat old{};
    if (stat(destination_.c_str(), &old) == 0) {
        if (!may_replace_) {
            fail("{} has appeared during the render, and is left as it is", destination_.string());
        }
        fchmod(descriptor_, old.st_mode & ACCESSPERMS);
        // The old file goes only once the new one would survive a power cut.
        if (fsync(descriptor_) != 0) {
            fail_to_write();
        }
    }
    if (close(std::exchange(descriptor_, -1)) != 0 ||
        rename(hidden_.c_str(), destination_.c_str()) != 0) {
        fail_to_write();
    }
}

void PendingFile::fail_to_write() const {
    fail("cannot write {}: {}", destination_.string(), std::strerror(errno));
}

}  // namespace heddle::command
