// What an Instance is made of. Only the library's own sources include this.
#pragma once

#include "tools/host/catalogue.hpp"
#include "tools/host/event_input.hpp"
#include "tools/host/features.hpp"
#include "tools/host/instance.hpp"
#include "tools/host/worker.hpp"

namespace heddle::host {

struct Instance::Parts {
    struct EventOutput {
        std::unique_ptr<uint64_t[]> words;
        LV2_Atom empty;  // a chunk of the buffer's capacity, which the plugin expects before a run
    };

    Parts(const Plugin& described, Catalogue& owner, const Options& options);
    ~Parts();

    void connect(uint32_t port, void* buffer);
    void connect_spares(uint32_t frames);
    void send(bool Port::* takes, uint64_t frame, uint32_t type, std::span<const uint8_t> body);
    const LV2_Feature* schedule_for_restore() const;
    void restore(const LilvState* state);

    template <class Interface>
    const Interface* extension(const char* uri) const {
        return static_cast<const Interface*>(lilv_instance_get_extension_data(lilv, uri));
    }

    // All that an ordinary run() reads comes first, to share a cache line.
    void (*run)(LV2_Handle, uint32_t) = nullptr;
    LV2_Handle handle = nullptr;
    int64_t spare_frames = -1;  // the longest run that needs no call of connect_spares
    std::vector<EventOutput> event_outputs;
    bool active = false;
    bool has_events = false;
    bool has_worker = false;

    const Plugin& plugin;
    Catalogue& catalogue;
    LilvInstance* lilv = nullptr;
    Worker worker;
    Features features;
    std::vector<float> controls;  // by port index
    std::vector<bool> connected;
    std::vector<float> spares;
    std::vector<EventInput> event_inputs;
};

}  // namespace heddle::host
