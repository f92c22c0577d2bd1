// A JACK graph that belongs to one test: its server, and the two ends that play and record.
#pragma once

#include <jack/jack.h>

#include <array>
#include <condition_variable>

#include "tests/hosts/background.hpp"

namespace heddle::test {

// PipeWire needs a test that runs under pw-jack, and has the rate of its configuration.
enum class JackServer { jackd, pipewire };

class JackDesk {
public:
    static constexpr int first_period = 256;  // of jackd

    JackDesk(const Studio& studio, JackServer server, int rate);
    ~JackDesk();

    // Plays into every input of this client, and listens to its outputs.
    void patch(const std::string& client, const host::Plugin& plugin);
    // Gives what came back in the same cycles. Audio inputs take the two channels in turn.
    Audio play(const Audio& input, const std::vector<TimedMidi>& midi = {});

    jack_client_t* client() const { return source_; }

private:
    void send(std::size_t frames);
    void receive(std::size_t frames);

    ScopedVariable jack_name_, pipewire_name_, pipewire_sockets_, pipewire_settings_;
    ScopedVariable no_device_;
    Background server_;
    jack_client_t* source_;
    jack_client_t* sink_;
    std::array<jack_port_t*, 2> outputs_;
    jack_port_t* midi_output_;
    std::array<jack_port_t*, 2> inputs_;

    std::mutex mutex_;
    std::condition_variable finished_;
    Audio input_, take_;  // empty between takes
    std::vector<TimedMidi> midi_;
    std::size_t cycle_start_ = 0, sent_ = 0, received_ = 0;
};

}  // namespace heddle::test
