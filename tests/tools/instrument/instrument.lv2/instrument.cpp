// An instrument that shows what it is sent. One output has a sample of 1/128 for each note-on, and
// the other stands at 1/128 for each key or pedal that is down. Like Heddle's own, it takes a while
// to load a file and says so; until then it is deaf.
#include <algorithm>
#include <array>
#include <print>
#include <set>
#include <thread>

#include <lv2/atom/util.h>
#include <lv2/core/lv2_util.h>
#include <lv2/midi/midi.h>
#include <lv2/urid/urid.h>

namespace {

enum Port { events, status, onsets, held, port_count };

constexpr int runs_to_load = 60;
constexpr float step = 1.0F / 128;

struct Instrument {
    void take(const uint8_t* message, int64_t frame) {
        const int kind = lv2_midi_message_type(message);
        const std::array key{message[0] & 0xf, kind == LV2_MIDI_MSG_CONTROLLER ? -1 : message[1]};
        const bool pedal = kind == LV2_MIDI_MSG_CONTROLLER && message[1] == LV2_MIDI_CTL_SUSTAIN;
        if (kind != LV2_MIDI_MSG_NOTE_ON && kind != LV2_MIDI_MSG_NOTE_OFF && !pedal) {
            return;
        }
        if (kind == LV2_MIDI_MSG_NOTE_OFF || message[2] == 0) {
            down.erase(key);
        } else {
            down.insert(key);
            ports[onsets][frame] += pedal ? 0 : step;
        }
    }

    void run(uint32_t frames) {
        std::fill_n(ports[onsets], frames, 0.0F);
        std::fill_n(ports[held], frames, step * down.size());
        LV2_ATOM_SEQUENCE_FOREACH(reinterpret_cast<LV2_Atom_Sequence*>(ports[events]), event) {
            if (event->body.type != midi_event) {
                runs_left = runs_to_load;
            } else if (runs_left == 0) {
                take(reinterpret_cast<const uint8_t*>(event + 1), event->time.frames);
                std::fill(ports[held] + event->time.frames, ports[held] + frames,
                          step * down.size());
            }
        }
        runs_left = std::max(0, runs_left - 1);
        *ports[status] = runs_left > 0 ? 1 : 2;
    }

    LV2_URID midi_event;
    std::array<float*, port_count> ports{};
    std::set<std::array<int, 2>> down{};
    int runs_left = 0;
    std::thread::id maker = std::this_thread::get_id();
};

Instrument* self(LV2_Handle handle) { return static_cast<Instrument*>(handle); }

LV2_Handle instantiate(const LV2_Descriptor*, double, const char*,
                       const LV2_Feature* const* features) {
    const auto* map = static_cast<LV2_URID_Map*>(lv2_features_data(features, LV2_URID__map));
    return new Instrument{map->map(map->handle, LV2_MIDI__MidiEvent)};
}

void connect(LV2_Handle handle, uint32_t port, void* data) {
    self(handle)->ports[port] = static_cast<float*>(data);
}

void run(LV2_Handle handle, uint32_t frames) { self(handle)->run(frames); }

void clean_up(LV2_Handle handle) {
    std::println(stderr, "{} keys were down", self(handle)->down.size());
    if (self(handle)->maker == std::this_thread::get_id()) {
        std::fputs("freed by the thread that made it\n", stderr);
    }
    delete self(handle);
}

}  // namespace

LV2_SYMBOL_EXPORT const LV2_Descriptor* lv2_descriptor(uint32_t index) {
    static const LV2_Descriptor descriptor{"urn:heddle:mock", instantiate, connect, nullptr, run,
                                           nullptr,           clean_up,    nullptr};
    return index == 0 ? &descriptor : nullptr;
}
