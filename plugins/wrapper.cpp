#include "plugins/wrapper.hpp"

#include "gpu/schedule/launch_tally.hpp"

namespace heddle {

Wrapper::Wrapper(const Blueprint& blueprint, PrepareFile* prepare, HostFeatures host)
    : plugin_(blueprint.description),
      editor_(blueprint.rate),
      controls_(plugin_.parameters),
      host_(std::move(host)),
      urids_(host_, plugin_),
      ports_(ports_of(plugin_)),
      provisioner_(blueprint, prepare, host_.period, host_.log),
      player_(blueprint, provisioner_) {
    std::ranges::fill(reports_, &unread_);
    std::ranges::fill(meters_, &unread_);
    player_.announce_period(host_.announces_period ? *host_.period : 0);
    if (!plugin_.files.empty() && host_.map != nullptr) {
        files_ = std::make_unique<FileDesk>(blueprint, host_, urids_, provisioner_);
    }
}

void Wrapper::connect(std::uint32_t index, void* buffer) {
    if (index >= ports_.size()) {
        return;
    }
    const auto [role, number] = ports_[index];
    auto* values = static_cast<float*>(buffer);
    const auto or_initial = [&](const Parameter& parameter) {
        return values != nullptr ? values : &parameter.initial;
    };
    // Atoms mean nothing without a map.
    auto* sequence = host_.map != nullptr ? static_cast<LV2_Atom_Sequence*>(buffer) : nullptr;
    switch (role) {
        case Role::input:
            buffers_.inputs[number] = values;
            break;
        case Role::key:
            buffers_.inputs[plugin_.inputs + number] = values;
            break;
        case Role::output:
            buffers_.outputs[number] = values;
            break;
        case Role::events:
            events_ = sequence;
            break;
        case Role::replies:
            replies_ = sequence;
            break;
        case Role::enabled:
            enabled_ = or_initial(enabled_switch);
            break;
        case Role::live:
            live_ = or_initial(live_switch);
            break;
        case Role::report:
            reports_[number] = values != nullptr ? values : &unread_;
            break;
        case Role::parameter:
            controls_.connect(number, or_initial(plugin_.parameters[number]));
            break;
        case Role::meter:
            meters_[number] = values != nullptr ? values : &unread_;
            break;
    }
}

void Wrapper::take_options(const LV2_Options_Option* options) {
    if (const std::optional<int> period = host_.period_in(options)) {
        player_.announce_period(*period);
    }
}

void Wrapper::run(int frames) {
    controls_.prefetch();
    player_.prefetch();
    // Files come first: in an export the worker runs at once, and this block then has the file.
    if (events_ != nullptr) {
        each_event(*events_, [this](std::int64_t, Atom event) {
            editor_.take(event, urids_);
            if (files_) {
                files_->take(event);
            }
        });
    }
    read_controls();
    if (files_) {
        files_->dispatch();
    }
    if (std::ranges::contains(std::span(buffers_.outputs, plugin_.outputs), nullptr)) {
        frames = 0;
    }
    play(frames);
    report(frames);
}

void Wrapper::read_controls() {
    const Settings& settings = player_.settings();
    player_.set(builtin::enabled,
                legal_value(enabled_switch, *enabled_, settings[builtin::enabled]));
    const std::span parameters = plugin_.parameters;
    controls_.each_change([&, parameters](int index, float value) {
        const Control control = control_at(index);
        const float legal = legal_value(parameters[index], value, settings[control]);
        player_.set(control, legal);
        if (parameters[index].reloads_file && files_) [[unlikely]] {
            files_->set(control, legal);
        }
    });
    live_setting_ = legal_value(live_switch, *live_, live_setting_);
    player_.set_live(live_setting_ > 0);
}

void Wrapper::play(int frames) {
    Buffers buffers = buffers_;
    if (plugin_.keys > 0) {
        const float** keys = buffers.inputs + plugin_.inputs;
        if (plugin_.keys == 2 && keys[1] == nullptr) {
            keys[1] = keys[0];
        }
        player_.set(builtin::key_connected, keys[0] != nullptr ? 1 : 0);
    }
    player_.begin(buffers, frames);
    if (events_ != nullptr) {
        each_event(*events_, [&](std::int64_t time, Atom event) {
            const int frame = static_cast<int>(std::clamp<std::int64_t>(time, 0, frames));
            if (const auto message = channel_message_in(event, urids_);
                message && plugin_.takes_midi) {
                player_.midi(frame, *message);
            } else if (const auto bpm = tempo_in(event, urids_); bpm && plugin_.follows_tempo) {
                player_.set_at(frame, builtin::tempo_bpm, *bpm);
            }
        });
    }
    player_.finish();
}

void Wrapper::report(int frames) {
    const auto write = [this](Report which, auto value) {
        *reports_[static_cast<int>(which)] = static_cast<float>(value);
    };
    const int latency = player_.latency();
    write(Report::latency, latency);
    write(Report::device, player_.device());
    write(Report::late, player_.late_periods());
    write(Report::launches, launch_tally.launches % count_modulus);
    write(Report::kernel_time, launch_tally.kernel_us.load());
    write(Report::round_trip, launch_tally.round_trip_us.load());
    write(Report::gpu_memory, launch_tally.gpu_mebibytes.load());
    player_.write_meters(std::span(meters_, plugin_.meters.size()));
    ReplyPort replies(replies_, urids_);
    if (files_) {
        files_->reply(replies);
    }
    if (editor_.watched()) {
        editor_.reply(replies, urids_, std::span(buffers_.outputs, plugin_.outputs), frames,
                      latency);
    }
    write(Report::status, files_ ? files_->status() : FileStatus::none);
}

}  // namespace heddle
