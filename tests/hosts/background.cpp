#include "tests/hosts/background.hpp"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "tests/support/process.hpp"

namespace heddle::test {

bool eventually(const std::function<bool()>& attempt) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 2min;
    while (!attempt()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(20ms);
    }
    return true;
}

Background::Background(const Words& words, const std::filesystem::path& log, int stop_signal)
    : log_(log), stop_signal_(stop_signal) {
    // It ends even if the test crashes, and what it prints can be read at once.
    Words command{"setpriv", "--pdeathsig", "TERM", "stdbuf", "-oL"};
    command.append_range(words);
    // Unlike a pipe, a socket can be written to without a signal when its reader has died.
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, input_);
    process_ = start_program(command, log, input_[0]);
}

Background::~Background() {
    close(input_[0]);
    close(input_[1]);
    kill(process_, stop_signal_);
    if (!eventually([this] { return waitpid(process_, nullptr, WNOHANG) != 0; })) {
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }
}

void Background::type(const std::string& line) const {
    send(input_[1], (line + "\n").c_str(), line.size() + 1, MSG_NOSIGNAL);
}

std::string Background::printed() const {
    std::ifstream log(log_);
    return {std::istreambuf_iterator<char>(log), {}};
}

}  // namespace heddle::test
