#include "tests/hosts/jack_desk.hpp"

#include <jack/midiport.h>

#include <algorithm>
#include <csignal>
#include <utility>

namespace heddle::test {
namespace {

// JACK has room for eight names, and one whose server was killed is freed only by using it again.
std::string server_name() {
    const std::string run = bundle_path().string() + std::getenv("HEDDLE_DEVICE");
    return "heddle-test-" + std::to_string(std::hash<std::string>()(run) % 100000);
}

Words server_command(JackServer server, int rate) {
    if (server == JackServer::pipewire) {
        return {"env", "PIPEWIRE_CORE=" + server_name(), "pipewire"};
    }
    // In synchronous mode, with a long timeout, a busy machine loses no period.
    return {"jackd",
            "-n",
            server_name(),
            "-r",
            "-S",
            "-t",
            "10000",
            "-d",
            "dummy",
            "-r",
            std::to_string(rate),
            "-p",
            std::to_string(JackDesk::first_period)};
}

void insist(const std::string& what, const std::function<bool()>& attempt) {
    if (!eventually(attempt)) {
        throw std::runtime_error("cannot " + what);
    }
}

jack_client_t* open_client(const char* name) {
    jack_set_error_function([](const char*) {});  // there are many until the server is up
    jack_client_t* client = nullptr;
    insist("reach the JACK server", [&] {
        return (client = jack_client_open(name, JackNoStartServer, nullptr)) != nullptr;
    });
    return client;
}

jack_port_t* add_port(jack_client_t* client, const char* name, JackPortFlags direction,
                      const char* type = JACK_DEFAULT_AUDIO_TYPE) {
    return jack_port_register(client, name, type, direction, 0);
}

template <auto each_cycle>
void start(jack_client_t* client, JackDesk* desk) {
    const JackProcessCallback callback = [](jack_nframes_t frames, void* self) {
        (static_cast<JackDesk*>(self)->*each_cycle)(frames);
        return 0;
    };
    jack_set_process_callback(client, callback, desk);
    jack_activate(client);
}

float* samples_of(jack_port_t* port, std::size_t frames) {
    return static_cast<float*>(jack_port_get_buffer(port, frames));
}

}  // namespace

JackDesk::JackDesk(const Studio& studio, JackServer server, int rate)
    : jack_name_("JACK_DEFAULT_SERVER", server_name()),
      pipewire_name_("PIPEWIRE_REMOTE", server_name()),
      pipewire_sockets_("PIPEWIRE_RUNTIME_DIR", studio / ""),
      pipewire_settings_("PIPEWIRE_CONFIG_DIR", SOURCE_FOLDER "/pipewire"),
      no_device_("JACK_NO_AUDIO_RESERVATION", "1"),
      server_(server_command(server, rate), studio / "server.log", SIGTERM),
      source_(open_client("source")),
      sink_(open_client("sink")),
      outputs_{add_port(source_, "left", JackPortIsOutput),
               add_port(source_, "right", JackPortIsOutput)},
      midi_output_(add_port(source_, "notes", JackPortIsOutput, JACK_DEFAULT_MIDI_TYPE)),
      inputs_{add_port(sink_, "left", JackPortIsInput), add_port(sink_, "right", JackPortIsInput)} {
    start<&JackDesk::send>(source_, this);
    start<&JackDesk::receive>(sink_, this);
}

JackDesk::~JackDesk() {
    jack_client_close(sink_);
    jack_client_close(source_);
}

void JackDesk::patch(const std::string& client, const host::Plugin& plugin) {
    const auto connect = [this](const jack_port_t* own, const std::string& other) {
        const char* from = jack_port_name(own);
        const char* to = other.c_str();
        if ((jack_port_flags(own) & JackPortIsInput) != 0) {
            std::swap(from, to);
        }
        insist("connect " + other, [&] { return jack_connect(source_, from, to) == 0; });
        // A connection counts only from a later cycle, and what is played before that is lost.
        insist("reach " + other, [&] { return jack_port_connected_to(own, other.c_str()) == 1; });
    };
    std::size_t inputs = 0;
    std::size_t outputs = 0;
    for (const host::Port& port : plugin.ports) {
        const std::string name = client + ":" + port.symbol;
        if (port.takes_midi) {
            connect(midi_output_, name);
        } else if (port.type == host::PortType::audio && port.input) {
            connect(outputs_[inputs++ % 2], name);
        } else if (port.type == host::PortType::audio) {
            connect(inputs_[outputs++], name);
        }
    }
}

Audio JackDesk::play(const Audio& input, const std::vector<TimedMidi>& midi) {
    std::unique_lock lock(mutex_);
    input_ = input;
    midi_ = midi;
    take_ = silence(2, input[0].size());
    cycle_start_ = sent_ = received_ = 0;
    if (!finished_.wait_for(lock, std::chrono::minutes(2),
                            [&] { return received_ >= input[0].size(); })) {
        throw std::runtime_error("the JACK server has stopped:\n" + server_.printed());
    }
    input_.clear();
    midi_.clear();
    return std::exchange(take_, {});
}

void JackDesk::send(std::size_t frames) {
    const std::scoped_lock lock(mutex_);
    const Audio block = input_.empty() ? silence(2, frames) : slice(input_, sent_, frames);
    for (const int channel : {0, 1}) {
        std::ranges::copy(block[channel], samples_of(outputs_[channel], frames));
    }
    void* events = jack_port_get_buffer(midi_output_, frames);
    jack_midi_clear_buffer(events);
    for (const auto& [frame, bytes] : midi_) {
        if (frame >= sent_ && frame < sent_ + frames) {
            jack_midi_event_write(events, frame - sent_, bytes.data(), bytes.size());
        }
    }
    cycle_start_ = std::exchange(sent_, sent_ + frames);
}

void JackDesk::receive(std::size_t frames) {
    const std::scoped_lock lock(mutex_);
    for (std::size_t channel = 0; channel < take_.size(); ++channel) {
        const std::size_t end = std::min({sent_, cycle_start_ + frames, take_[0].size()});
        if (cycle_start_ < end) {
            std::copy_n(samples_of(inputs_[channel], frames), end - cycle_start_,
                        &take_[channel][cycle_start_]);
        }
    }
    received_ = sent_;
    finished_.notify_one();
}

}  // namespace heddle::test
