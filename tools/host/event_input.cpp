#include "tools/host/event_input.hpp"

#include <algorithm>
#include <cstring>

#include <lv2/atom/util.h>

namespace heddle::host {

EventInput::EventInput(uint32_t port_index, uint32_t sequence_urid)
    : port(port_index), words_(sizeof(LV2_Atom_Sequence) / sizeof(uint64_t)) {
    sequence()->atom = {sizeof(LV2_Atom_Sequence_Body), sequence_urid};
}

void EventInput::add(uint64_t frame, uint32_t type, std::span<const uint8_t> body) {
    const Waiting event{now_ + frame, type, static_cast<uint32_t>(body.size()), bodies_.size()};
    waiting_.insert(std::ranges::upper_bound(waiting_, event.time, {}, &Waiting::time), event);
    bodies_.append_range(body);

    // Room for all that waits, each with its header and padding, in case one run takes it all.
    const size_t bytes = sizeof(LV2_Atom_Sequence) + bodies_.size() +
                         waiting_.size() * (sizeof(LV2_Atom_Event) + sizeof(uint64_t));
    words_.resize(std::max(words_.size(), bytes / sizeof(uint64_t) + 1));
}

void EventInput::advance(uint32_t frames) {
    LV2_Atom_Sequence* filled = sequence();
    lv2_atom_sequence_clear(filled);
    sequence_is_empty_ = true;
    for (; next_ < waiting_.size() && waiting_[next_].time < now_ + frames; ++next_) {
        const Waiting& due = waiting_[next_];
        const LV2_Atom_Event event{{static_cast<int64_t>(due.time - now_)}, {due.size, due.type}};
        auto* end = reinterpret_cast<uint8_t*>(words_.data()) + lv2_atom_total_size(&filled->atom);
        std::memcpy(end, &event, sizeof event);
        std::copy_n(bodies_.data() + due.offset, due.size, end + sizeof event);
        filled->atom.size += lv2_atom_pad_size(sizeof event + due.size);
        sequence_is_empty_ = false;
    }
    now_ += frames;
    if (next_ == waiting_.size()) {
        waiting_.clear();
        bodies_.clear();
        next_ = 0;
    }
}

}  // namespace heddle::host
