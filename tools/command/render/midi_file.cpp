#include "tools/command/render/midi_file.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <ranges>
#include <set>

#include <juce_audio_basics/juce_audio_basics.h>

#include "tools/command/messages.hpp"
#include "tools/command/text.hpp"

namespace heddle::command {
namespace {

constexpr size_t most_mebibytes = 16;
constexpr int most_hours = 6;
constexpr std::string_view signature = "MThd";
constexpr size_t header_bytes = 14;
constexpr int tracks_in_turn = 2;  // the format whose tracks follow one another
constexpr int sustain_pedal = 64;

std::string first_bytes(const std::string& path, size_t most) {
    std::string bytes(most, '\0');
    bytes.resize(std::ifstream(path, std::ios::binary).read(bytes.data(), most).gcount());
    return bytes;
}

struct Tracks {
    juce::MidiFile file;
    int format;
};

Tracks parse(const std::string& bytes) {
    if (bytes.empty()) {
        fail("the file is empty");
    }
    if (bytes.size() > most_mebibytes << 20) {
        fail("it is larger than the limit of {} MiB for a MIDI file", most_mebibytes);
    }
    const size_t start = bytes.starts_with("RIFF") ? bytes.find(signature) : 0;
    if (start == std::string::npos || bytes.compare(start, signature.size(), signature) != 0) {
        fail("it is not a standard MIDI file");
    }
    if (bytes.size() < start + header_bytes) {
        fail("the MIDI file is cut short in its header");
    }
    const auto header_word = [&](size_t offset) {
        return juce::ByteOrder::bigEndianShort(bytes.data() + start + offset);
    };
    Tracks tracks{{}, header_word(8)};
    // The reader's own verdict would refuse padding after the last track, which is common.
    juce::MemoryInputStream stream(bytes.data(), bytes.size(), false);
    tracks.file.readFrom(stream, false);
    if (tracks.file.getNumTracks() != header_word(10)) {
        fail("the MIDI file is damaged or cut short: {} of its {} can be read",
             tracks.file.getNumTracks(), counted(header_word(10), "track"));
    }
    return tracks;
}

bool is_channel_message(const juce::MidiMessage& message) { return message.getChannel() != 0; }

bool is_well_formed(const juce::MidiMessage& message) {
    const uint8_t* bytes = message.getRawData();
    if (is_channel_message(message)) {
        return std::all_of(bytes + 1, bytes + message.getRawDataSize(),
                           [](uint8_t byte) { return byte < 0x80; });
    }
    if (message.isTempoMetaEvent()) {
        return message.getMetaEventLength() == 3 && message.getTempoSecondsPerQuarterNote() > 0;
    }
    return message.isSysEx() || message.isMetaEvent();
}

using Key = std::pair<int, int>;
Key key_of(const juce::MidiMessage& note) { return {note.getChannel(), note.getNoteNumber()}; }

// The reader moves each note-off before the note-ons of its tick, even that of its own note. These
// are the notes to which that may have happened: no note-off follows before the key is struck
// again.
std::set<std::pair<Key, double>> unended_notes(const juce::MidiMessageSequence& track) {
    std::set<std::pair<Key, double>> unended;
    std::set<Key> released_later;
    for (const auto* event : std::views::reverse(track)) {
        const juce::MidiMessage& message = event->message;
        const std::pair note{key_of(message), message.getTimeStamp()};
        if (message.isNoteOn() && released_later.erase(note.first) == 0) {
            unended.insert(note);
        } else if (message.isNoteOff() && !unended.contains(note)) {
            released_later.insert(note.first);
        }
    }
    return unended;
}

struct TimedMessage {
    double tick;
    // One track's note-off must not end a note that another starts on the same tick.
    bool with_note_ons;
    juce::MidiMessage message;
};

// Appends a track's messages, in ticks from `start`. Returns the tick at which it ends.
double append_track(const juce::MidiMessageSequence& track, int number, double start,
                    std::vector<TimedMessage>& messages) {
    const auto unended = unended_notes(track);
    std::map<Key, int> keys_down;
    std::vector<TimedMessage> early_offs;
    double last_note_on = -1;
    for (const auto* event : track) {
        const juce::MidiMessage& message = event->message;
        const double tick = message.getTimeStamp();
        if (!is_well_formed(message)) {
            fail("track {} of the MIDI file has an invalid or unsupported event at tick {:.0f}",
                 number, tick);
        }
        if (message.isNoteOn()) {
            ++keys_down[key_of(message)];
            last_note_on = tick;
        } else if (message.isNoteOff() && keys_down[key_of(message)] > 0) {
            --keys_down[key_of(message)];
        } else if (message.isNoteOff() && unended.contains({key_of(message), tick})) {
            early_offs.push_back({start + tick, true, message});
            --keys_down[key_of(message)];  // for the note-on that follows
            continue;
        }
        messages.push_back({start + tick, tick == last_note_on, message});
        if (message.isEndOfTrackMetaEvent()) {
            messages.append_range(early_offs);
            return start + tick;
        }
    }
    fail("track {} of the MIDI file is damaged: it has no end", number);
}

// The library's own conversion reads every change of tempo again for each event.
class TempoMap {
public:
    explicit TempoMap(short division) : division_(division) {
        // A negative division counts video frames, where 29 stands for drop-frame.
        const int frames = -(division >> 8);
        ticks_per_second_ = division >= 0
                                ? division * 2.0
                                : (frames == 29 ? 30 / 1.001 : frames) * (division & 0xff);
        if (ticks_per_second_ == 0) {
            fail("the MIDI file is damaged: its ticks have no length");
        }
    }

    double seconds(double tick) const { return seconds_ + (tick - tick_) / ticks_per_second_; }

    void change(double tick, double seconds_per_beat) {
        if (division_ > 0) {
            seconds_ = seconds(tick);
            tick_ = tick;
            ticks_per_second_ = division_ / seconds_per_beat;
        }
    }

private:
    short division_;
    double ticks_per_second_;
    double tick_ = 0, seconds_ = 0;
};

Score in_seconds(const std::vector<TimedMessage>& messages, short division) {
    Score score;
    TempoMap tempo(division);
    // The first two bytes of what is owed for each key and pedal that is down.
    std::set<std::pair<uint8_t, uint8_t>> releases;
    for (const auto& [tick, with_note_ons, message] : messages) {
        score.seconds = tempo.seconds(tick);
        if (message.isTempoMetaEvent()) {
            const double beat = message.getTempoSecondsPerQuarterNote();
            tempo.change(tick, beat);
            score.events.push_back({score.seconds, {}, static_cast<float>(60 / beat)});
        } else if (is_channel_message(message)) {
            const uint8_t* bytes = message.getRawData();
            score.events.push_back({score.seconds, {bytes, bytes + message.getRawDataSize()}});
            if (message.isNoteOnOrOff() || message.isControllerOfType(sustain_pedal)) {
                const uint8_t status = message.isController() ? bytes[0] : bytes[0] & 0x8f;
                const std::pair release{status, bytes[1]};
                if (message.isNoteOn() || message.isSustainPedalOn()) {
                    releases.insert(release);
                } else {
                    releases.erase(release);
                }
            }
        }
    }
    for (const auto& [status, number] : releases) {
        score.events.push_back({score.seconds, {status, number, 0}});
    }
    return score;
}

}  // namespace

bool is_midi_file(const std::string& path) {
    static const std::set<std::string> extensions{".mid", ".midi", ".smf", ".kar", ".rmi"};
    if (extensions.contains(lower_case(std::filesystem::path(path).extension().string()))) {
        return true;
    }
    const std::string start = std::filesystem::is_regular_file(path) ? first_bytes(path, 12) : "";
    return start.starts_with(signature) || start.ends_with("RMID");
}

Score read_midi_file(const std::string& path) {
    const Tracks tracks = parse(first_bytes(path, (most_mebibytes << 20) + 1));
    std::vector<TimedMessage> messages;
    double end = 0;
    for (int index = 0; index < tracks.file.getNumTracks(); ++index) {
        end = append_track(*tracks.file.getTrack(index), index + 1,
                           tracks.format == tracks_in_turn ? end : 0, messages);
    }
    if (std::ranges::none_of(messages,
                             [](const auto& timed) { return timed.message.isNoteOn(); })) {
        fail("the MIDI file holds no notes");
    }
    std::ranges::stable_sort(messages, {}, [](const TimedMessage& timed) {
        return std::pair(timed.tick, timed.with_note_ons);
    });
    Score score = in_seconds(messages, tracks.file.getTimeFormat());
    if (score.seconds > most_hours * 3600) {
        fail("it lasts {:.1f} hours, and the limit is {}", score.seconds / 3600, most_hours);
    }
    return score;
}

}  // namespace heddle::command
