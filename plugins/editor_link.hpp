// The plugin's end of the messages in editor_messages.hpp. It is for the audio thread.
#pragma once

#include "plugins/atoms.hpp"
#include "plugins/reply_port.hpp"

namespace heddle {

class EditorLink {
public:
    explicit EditorLink(double rate);

    void take(Atom event, const Urids& urids);
    bool watched() const { return watch_frames_left_ > 0; }
    void reply(ReplyPort& port, const Urids& urids, std::span<float* const> outputs, int frames,
               int latency_frames);

private:
    void send_status(ReplyPort& port, const Urids& urids, int latency_frames) const;
    void send_sound(ReplyPort& port, const Urids& urids, std::span<float* const> outputs,
                    int frames) const;

    int watch_frames_left_ = 0;
    int frames_until_status_ = 0;
    const double rate_;
    const int cores_;
};

}  // namespace heddle
