#include "tools/command/rack.hpp"

#include <algorithm>
#include <mutex>
#include <thread>

#include "tools/command/control_value.hpp"
#include "tools/command/messages.hpp"

namespace heddle::command {

struct Rack::Log {
    void take(const host::Plugin& plugin, host::LogLevel level, std::string_view message) {
        if (level == host::LogLevel::error) {
            const std::scoped_lock lock(mutex);
            if (first_error.empty()) {
                first_error = std::format("{}: {}", short_name(plugin.uri), message);
            }
        } else if (level == host::LogLevel::warning) {
            warn(message);
        } else if (level == host::LogLevel::note && is_heddle(plugin.uri)) {
            note(message);
        }
    }

    std::mutex mutex;
    std::string first_error;
};

Rack::Rack(const Chain& chain, size_t channels, double rate, uint32_t block, size_t copy)
    : log_(std::make_unique<Log>()), block_(block) {
    std::generate_n(std::back_inserter(inputs), channels, [this] { return new_buffer(); });
    outputs = inputs;
    for (const Stage& stage : chain) {
        add_stage(stage, rate, copy);
    }
}

Rack::Rack(Rack&&) noexcept = default;
Rack& Rack::operator=(Rack&&) noexcept = default;
Rack::~Rack() = default;

float* Rack::new_buffer() { return buffers_.emplace_back(block_).data(); }

host::Instance& Rack::add_instance(const Stage& stage, double rate, size_t copy) {
    const host::Plugin& plugin = *stage.plugin;
    const auto sink = [log = log_.get(), &plugin](host::LogLevel level, std::string_view message) {
        log->take(plugin, level, message);
    };
    steps_.push_back({host::Instance(plugin, {.rate = rate, .period = block_, .log = sink})});
    host::Instance& instance = steps_.back().instance;
    if (!stage.state.empty()) {
        instance.restore_state(stage.state);
    }
    if (!stage.preset.empty()) {
        instance.apply_preset(stage.preset);
    }
    for (const auto& [port, value] : stage.settings) {
        check_range(plugin.ports[port], value, rate);
        instance.set(port, value);
    }
    if (!stage.files.empty()) {
        // Some plugins, such as Debian 12's zeroconvolv, ignore a patch:Set of their file.
        const std::string& file = stage.files[copy % stage.files.size()];
        if (is_heddle(plugin.uri) || !instance.restore_file(file)) {
            instance.send_file(file);
        }
    }
    if (!stage.second_file.empty()) {
        instance.send_path(plugin.second_file_parameter, stage.second_file);
    }
    needs_settling_ |= !stage.second_file.empty() || !stage.state.empty() ||
                       !stage.preset.empty() || !stage.files.empty() || plugin.loads_default_state;
    return instance;
}

void Rack::add_stage(const Stage& stage, double rate, size_t copy) {
    const host::Plugin& plugin = *stage.plugin;
    const size_t takes = plugin.audio_inputs.size();
    const size_t gives = plugin.audio_outputs.size();
    const std::vector<float*> signal = outputs;
    if (takes > 1 && signal.size() > takes) {
        fail("{} takes {} channels, not {}; a mono plugin takes any number", short_name(plugin.uri),
             takes, signal.size());
    }
    const bool one_for_each_channel = takes == 1 && gives <= 1;
    const size_t instances = one_for_each_channel ? std::max<size_t>(signal.size(), 1) : 1;
    if (gives > 0) {
        outputs.clear();
    }
    for (size_t i = 0; i < instances; ++i) {
        host::Instance& instance = add_instance(stage, rate, copy);
        Step& step = steps_.back();
        step.adds_latency = i == 0 && gives > 0;
        if (takes == 1 && !one_for_each_channel && signal.size() > 1) {
            step.mix_from = signal;
            step.mix_to = new_buffer();
            instance.connect_input(0, step.mix_to);
        } else {
            for (size_t input = 0; input < takes; ++input) {
                const size_t channel = signal.size() == 1 ? 0 : i + input;
                instance.connect_input(input,
                                       channel < signal.size() ? signal[channel] : new_buffer());
            }
        }
        for (size_t output = 0; output < gives; ++output) {
            instance.connect_output(output, outputs.emplace_back(new_buffer()));
        }
    }
}

void Rack::mix_down(const Step& step) const {
    const float share = 1.0F / step.mix_from.size();
    std::fill_n(step.mix_to, block_, 0.0F);
    for (const float* channel : step.mix_from) {
        for (uint32_t i = 0; i < block_; ++i) {
            step.mix_to[i] += share * channel[i];
        }
    }
}

void Rack::settle() {
    if (needs_settling_) {
        for (int i = 0; i < settling_runs; ++i) {
            run();
        }
        while (loading()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            run();
        }
        for_each_instance([](host::Instance& instance) { instance.deactivate(); });
    }
}

bool Rack::loading() const {
    constexpr std::chrono::minutes patience(10);
    const bool busy = std::ranges::any_of(
        steps_, [](const Step& step) { return status(step.instance, "status") == file_loading; });
    if (busy && Clock::now() - made_ > patience) {
        fail("a plugin was still loading its file after {} minutes", patience.count());
    }
    return busy;
}

void Rack::send_midi(uint32_t frame, std::span<const uint8_t> message) {
    steps_.front().instance.send_midi(frame, message);
}

void Rack::send_tempo(uint32_t frame, float beats_per_minute) {
    for (Step& step : steps_) {
        if (std::ranges::any_of(step.instance.plugin().ports, [](const host::Port& port) {
                return port.input && port.takes_position;
            })) {
            step.instance.send_tempo(beats_per_minute, frame);
        }
    }
}

uint32_t Rack::latency() const {
    uint32_t total = 0;
    for (const Step& step : steps_) {
        total += step.adds_latency ? step.instance.latency() : 0;
    }
    return total;
}

void Rack::add_devices(std::set<Device>& devices) const {
    for (const Step& step : steps_) {
        devices.insert(device_of(step.instance));
    }
}

void Rack::throw_logged_error() const {
    const std::scoped_lock lock(log_->mutex);
    if (!log_->first_error.empty()) {
        fail("{}", log_->first_error);
    }
}

}  // namespace heddle::command
