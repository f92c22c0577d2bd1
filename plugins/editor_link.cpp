#include "plugins/editor_link.hpp"

#include <bit>

#include "gpu/device/priority.hpp"
#include "gpu/instance/overdub.hpp"
#include "gpu/schedule/launch_tally.hpp"

namespace heddle {

namespace message = editor_message;

EditorLink::EditorLink(double rate) : rate_(rate), cores_(usable_cores()) {}

void EditorLink::take(Atom event, const Urids& urids) {
    const LV2_URID kind = class_of(event, urids);
    if (kind == urids.watch) {
        watch_frames_left_ = static_cast<int>(message::watch_seconds * rate_);
    } else if (kind == urids.overdub) {
        const auto wanted =
            property_of(event, urids.editor_value).as<message::Overdub>(urids.int32);
        if (wanted == message::Overdub::estimate) {
            overdub.start_survey();
        } else if (wanted) {
            overdub.set(wanted == message::Overdub::on);
        }
        // By then every running instance has heard of the survey.
        frames_until_status_ = static_cast<int>(rate_ / 4);
    }
}

void EditorLink::reply(ReplyPort& port, const Urids& urids, std::span<float* const> outputs,
                       int frames, int latency_frames) {
    watch_frames_left_ -= frames;
    frames_until_status_ -= frames;
    if (frames_until_status_ < 0) {
        frames_until_status_ = static_cast<int>(rate_ / 4);
        send_status(port, urids, latency_frames);
    }
    send_sound(port, urids, outputs, frames);
}

void EditorLink::send_status(ReplyPort& port, const Urids& urids, int latency_frames) const {
    const Overdub::Order order = overdub.order();
    const message::Overdub state = order.on          ? message::Overdub::on
                                   : order.surveying ? message::Overdub::estimate
                                                     : message::Overdub::off;
    const message::Status status{static_cast<float>(rate_),           launch_tally.share_of_delay,
                                 launch_tally.gpu_mebibytes,          static_cast<float>(state),
                                 overdub.cores_needed().value_or(-1), static_cast<float>(cores_),
                                 static_cast<float>(latency_frames)};
    const auto values = std::bit_cast<std::array<float, sizeof status / sizeof(float)>>(status);
    if (float* room = port.add_floats(urids.status, values.size())) {
        std::ranges::copy(values, room);
    }
}

void EditorLink::send_sound(ReplyPort& port, const Urids& urids, std::span<float* const> outputs,
                            int frames) const {
    const int count = std::min(frames, message::max_sound_frames);
    const float* left = outputs.front() + (frames - count);
    const float* right = outputs.back() + (frames - count);
    if (std::count(left, left + count, 0.0F) + std::count(right, right + count, 0.0F) ==
        2 * count) {
        return;
    }
    if (float* room = port.add_floats(urids.sound, count)) {
        std::transform(left, left + count, right, room,
                       [](float a, float b) { return (a + b) / 2; });
    }
}

}  // namespace heddle
