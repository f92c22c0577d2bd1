#include "tools/command/serve/client.hpp"

#include <jack/midiport.h>

#include <utility>

#include "tools/command/messages.hpp"
#include "tools/command/text.hpp"

namespace heddle::command {
namespace {

jack_port_t* add_port(jack_client_t* jack, const std::string& name, const char* type,
                      JackPortFlags flow) {
    jack_port_t* port = jack_port_register(jack, name.c_str(), type, flow, 0);
    if (!port) {
        fail("JACK refuses the port {}; if it has run out, raise jackd's --port-max", name);
    }
    return port;
}

float* samples_of(jack_port_t* port, jack_nframes_t frames) {
    return static_cast<float*>(jack_port_get_buffer(port, frames));
}

void join(jack_client_t* jack, const std::vector<jack_port_t*>& ours, const char* type,
          JackPortFlags theirs) {
    const std::unique_ptr<const char*[], void (*)(void*)> names(
        jack_get_ports(jack, nullptr, type, JackPortIsPhysical | theirs), jack_free);
    for (size_t i = 0; names && i < ours.size() && names[i]; ++i) {
        const char* own = jack_port_name(ours[i]);
        theirs == JackPortIsOutput ? jack_connect(jack, names[i], own)
                                   : jack_connect(jack, own, names[i]);
    }
}

}  // namespace

Client::Strand::Strand(const NamedChain& named, jack_client_t* jack)
    : rack(named.chain, named.chain.front().plugin->audio_inputs.size(), jack_get_sample_rate(jack),
           jack_get_buffer_size(jack)) {
    rack.settle();
    rack.throw_logged_error();
    for (size_t i = 1; i <= rack.inputs.size(); ++i) {
        inputs.push_back(add_port(jack, std::format("{}_in_{}", named.name, i),
                                  JACK_DEFAULT_AUDIO_TYPE, JackPortIsInput));
    }
    for (size_t i = 1; i <= rack.outputs.size(); ++i) {
        outputs.push_back(add_port(jack, std::format("{}_out_{}", named.name, i),
                                   JACK_DEFAULT_AUDIO_TYPE, JackPortIsOutput));
    }
    if (takes_midi(*named.chain.front().plugin)) {
        midi = add_port(jack, named.name + "_midi", JACK_DEFAULT_MIDI_TYPE, JackPortIsInput);
    }
    rack.run();  // whatever a first run allocates is then not on JACK's thread
}

Client::Client(jack_client_t* jack, const std::vector<NamedChain>& chains)
    : period_(jack_get_buffer_size(jack)), jack_(jack, jack_client_close) {
    for (const NamedChain& named : chains) {
        strands_.emplace_back(named, jack);
    }
    jack_set_process_callback(
        jack,
        [](jack_nframes_t frames, void* self) {
            static_cast<Client*>(self)->process(frames);
            return 0;
        },
        this);
    jack_set_latency_callback(
        jack,
        [](jack_latency_callback_mode_t mode, void* self) {
            static_cast<Client*>(self)->report_latency(mode);
        },
        this);
    jack_on_shutdown(jack, [](void* self) { static_cast<Client*>(self)->ended_ = true; }, this);
    ended_ = jack_activate(jack) != 0;
}

void Client::process(jack_nframes_t frames) {
    if (frames != period_) {
        ended_ = true;
        for (const Strand& strand : strands_) {
            for (jack_port_t* port : strand.outputs) {
                std::fill_n(samples_of(port, frames), frames, 0.0F);
            }
        }
        return;
    }
    for (Strand& strand : strands_) {
        void* events = strand.midi ? jack_port_get_buffer(strand.midi, frames) : nullptr;
        jack_midi_event_t event;
        for (uint32_t i = 0; events && jack_midi_event_get(&event, events, i) == 0; ++i) {
            strand.rack.send_midi(event.time, {event.buffer, event.size});
        }
        for (size_t i = 0; i < strand.inputs.size(); ++i) {
            std::copy_n(samples_of(strand.inputs[i], frames), frames, strand.rack.inputs[i]);
        }
        strand.rack.run();
        for (size_t i = 0; i < strand.outputs.size(); ++i) {
            std::copy_n(strand.rack.outputs[i], frames, samples_of(strand.outputs[i], frames));
        }
        strand.latency = strand.rack.latency();
    }
}

// Capture latency flows downstream, and playback latency upstream.
void Client::report_latency(jack_latency_callback_mode_t mode) const {
    for (const Strand& strand : strands_) {
        std::vector<jack_port_t*> upstream = strand.inputs;
        if (strand.midi) {
            upstream.push_back(strand.midi);
        }
        const bool capture = mode == JackCaptureLatency;
        jack_latency_range_t longest{};
        for (jack_port_t* port : capture ? upstream : strand.outputs) {
            jack_latency_range_t range;
            jack_port_get_latency_range(port, mode, &range);
            longest = range.max > longest.max ? range : longest;
        }
        longest = {longest.min + strand.latency, longest.max + strand.latency};
        for (jack_port_t* port : capture ? strand.outputs : upstream) {
            jack_port_set_latency_range(port, mode, &longest);
        }
    }
}

void Client::connect_in_order() const {
    std::vector<jack_port_t*> inputs;
    std::vector<jack_port_t*> outputs;
    std::vector<jack_port_t*> midi;
    for (const Strand& strand : strands_) {
        inputs.append_range(strand.inputs);
        outputs.append_range(strand.outputs);
        if (strand.midi && strand.inputs.empty()) {
            midi.push_back(strand.midi);
        }
    }
    join(jack_.get(), inputs, JACK_DEFAULT_AUDIO_TYPE, JackPortIsOutput);
    join(jack_.get(), outputs, JACK_DEFAULT_AUDIO_TYPE, JackPortIsInput);
    join(jack_.get(), midi, JACK_DEFAULT_MIDI_TYPE, JackPortIsOutput);
}

bool Client::tend() {
    bool changed = false;
    for (Strand& strand : strands_) {
        const uint32_t latency = strand.latency;
        changed = std::exchange(strand.latency_told, latency) != latency || changed;
    }
    if (changed && !ended_) {
        jack_recompute_total_latencies(jack_.get());
    }
    return !ended_;
}

std::string Client::summary() const {
    return std::format("Serving {} in periods of {} frames at {} Hz",
                       counted(strands_.size(), "chain"), period_,
                       jack_get_sample_rate(jack_.get()));
}

}  // namespace heddle::command
