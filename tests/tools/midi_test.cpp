// MIDI files and instruments in render and bench.
#include <map>
#include <random>

#include "tests/support/files.hpp"
#include "tests/tools/checks.hpp"

namespace heddle::test {
namespace {

using namespace std::string_literals;

std::string big_endian(size_t value, int bytes) {
    std::string text;
    while (bytes-- > 0) {
        text += static_cast<char>(value >> 8 * bytes);
    }
    return text;
}

// An event, `ticks` after the one before.
std::string after(unsigned ticks, std::initializer_list<int> bytes) {
    std::string text(1, static_cast<char>(ticks & 0x7f));
    while ((ticks >>= 7) != 0) {
        text.insert(0, 1, static_cast<char>(ticks | 0x80));
    }
    return text.append(bytes.begin(), bytes.end());
}

std::string tempo_after(unsigned ticks, unsigned microseconds_per_beat) {
    return after(ticks, {0xff, 0x51, 3}) + big_endian(microseconds_per_beat, 3);
}

// At the usual tempo, a tick of the default division is 40 frames at 8 kHz.
std::string midi_file(const std::vector<std::string>& tracks, int format = 1, int division = 100) {
    std::string file = "MThd" + big_endian(6, 4) + big_endian(format, 2) +
                       big_endian(tracks.size(), 2) + big_endian(division, 2);
    for (const std::string& events : tracks) {
        const std::string track = events + after(0, {0xff, 0x2f, 0});
        file += "MTrk" + big_endian(track.size(), 4) + track;
    }
    return file;
}

std::string one_note() { return after(10, {0x90, 60, 100}) + after(10, {0x80, 60, 0}); }

struct Player : Sandbox {
    using Onsets = std::map<size_t, int>;  // how many notes begin at a frame

    Player() { environment.push_back("LV2_PATH=" + mock_folder() + ":" + instrument_folder()); }

    Outcome render(const std::string& bytes, Words words = {"mock"}) const {
        write_text(name, bytes);
        words.insert(words.begin(), {"render", "-f", name, "-o", "out.wav", "--rate", "8000"});
        return heddle(words);
    }

    Onsets play(const std::string& bytes, const Words& words = {"mock"}) const {
        check_mentions(succeeded(render(bytes, words)).err, "0 keys were down");
        const Sound sound = read("out.wav");
        Onsets onsets;
        for (size_t frame = 0; frame < sound.samples.size() / 2; ++frame) {
            if (const int count = std::lround(sound.samples[2 * frame] * 128)) {
                onsets[frame] = count;
            }
        }
        return onsets;
    }

    std::string name = "in.mid";
};

TEST_CASE_METHOD(Player, "each note starts at its nearest sample through changes of tempo",
                 "[command]") {
    std::mt19937 random(GENERATE(range(0, 6)));
    const int division = 24 + random() % 937;
    std::string tempi;
    std::string notes;
    Onsets expected;
    double seconds = 0;
    unsigned ticks = 0;
    for (int note = 30; note < 70; ++note) {
        const unsigned beat = 200000 + random() % 800000;
        tempi += tempo_after(ticks, beat);
        ticks = random() % (division / 2);
        notes += after(ticks, {0x90 + note % 16, note, 1 + note});
        seconds += 1e-6 * beat * ticks / division;
        ++expected[std::llround(seconds * 8000)];
    }
    CHECK(play(midi_file({tempi, notes + after(9, {0xb0, 7, 99})}, 1, division),
               {"mock", "urn:mock:stereo:delay=777", "--block",
                std::to_string(1 + random() % 999)}) == expected);
}

TEST_CASE_METHOD(Player, "MIDI files are read as programs really write them", "[command]") {
    const std::string plain = midi_file({one_note()});
    const std::string bytes = GENERATE_COPY(
        plain + "\0\0\x1a"s, "RIFF" + big_endian(0, 4) + "RMIDdata" + big_endian(0, 4) + plain,
        midi_file({after(0, {0xf0, 3, 0x7e, 0x09, 0xf7}) + one_note()}),
        midi_file({after(0, {0x90, 61, 0}) + after(0, {0xff, 1, 1, 'a'}) + after(10, {60, 9}) +
                   after(10, {60, 0})}),
        midi_file({after(50, {0x90, 60, 1}) + after(1, {0x80, 60, 0})}, 0, 0xe728));  // 25 x 40
    name = GENERATE("in.MID", "no extension");
    CHECK(play(bytes) == Onsets{{400, 1}});
}

TEST_CASE_METHOD(Player, "published MIDI files have their onsets at the right samples",
                 "[command][data]") {
    using Beats = std::vector<int>;  // of half a second
    const auto [file, beats, notes_at_once] = GENERATE(table<std::string, Beats, int>({
        {"2-tracks-type-1", {1, 2, 3, 4, 5, 6, 7, 8}, 2},
        {"c-major-scale", {0, 1, 2, 3, 4, 5, 6, 7}, 1},
        {"control-40-damper", {0, 1, 2, 3, 9, 10, 11, 12}, 1},
        {"note-on-velocity", {0, 1, 2, 3, 4, 5, 6, 7, 8}, 1},
        {"rpn-00-00-pitch-bend-range", {0, 12, 24, 36, 48}, 1},
        {"running-status-metaevent", {0, 1, 2, 3, 4, 5, 6, 7}, 1},
    }));
    CAPTURE(file);
    const std::string bytes =
        read_text(std::filesystem::absolute(data_path("midi/" + file + ".mid")));
    Onsets expected;
    for (const int beat : beats) {
        expected[beat * 4000] = notes_at_once;
    }
    CHECK(play(bytes) == expected);

    // Each of these notes is over long before the next.
    environment.push_back("LV2_PATH=" + heddle_folder());
    const std::string device = GENERATE("cpu", "threads");
    succeeded(render(bytes, {"sampler:loop=off,start=120", "--device", device}));
    const std::vector<float> samples = read("out.wav").samples;
    Onsets heard;
    for (size_t frame = 0, silent = 100; frame < samples.size() / 2; ++frame) {
        if (samples[2 * frame] != 0 && silent >= 100) {
            heard[frame] = notes_at_once;
        }
        silent = samples[2 * frame] != 0 ? 0 : silent + 1;
    }
    CHECK(heard == expected);
}

TEST_CASE_METHOD(Player, "tracks play together, but in turn in a file of type 2", "[command]") {
    CHECK(play(midi_file({one_note(), one_note()}, 1)) == Onsets{{400, 2}});
    CHECK(play(midi_file({one_note(), one_note()}, 2)) == Onsets{{400, 1}, {1200, 1}});
}

TEST_CASE_METHOD(Player, "a note of no length ends, and a repeat on its tick is held",
                 "[command]") {
    const std::string track = after(1, {0x90, 50, 9}) + after(0, {0x80, 50, 0}) +
                              after(0, {0x90, 60, 9}) + after(9, {0x80, 60, 0}) +
                              after(0, {0x90, 60, 9}) + after(9, {0x80, 60, 0});
    CHECK(play(midi_file({track})) == Onsets{{40, 2}, {400, 1}});
    const Sound sound = read("out.wav");
    CHECK(sound.samples[2 * 100 + 1] * 128 == 1);
    CHECK(sound.samples[2 * 500 + 1] * 128 == 1);
}

TEST_CASE_METHOD(Player, "a note-off on a note's first tick ends it only if it is its own",
                 "[command]") {
    const auto on = [](unsigned ticks) { return after(ticks, {0x90, 60, 9}); };
    const auto off = [](unsigned ticks) { return after(ticks, {0x80, 60, 0}); };
    using Tracks = std::vector<std::string>;
    const auto [tracks, held] = GENERATE_COPY(table<Tracks, bool>({
        {{off(10) + on(0) + off(10)}, true},
        {{on(0) + off(10) + off(0) + on(0) + off(10)}, true},
        {{on(10) + off(10), on(0) + off(10)}, true},
        {{on(0) + off(10), on(10) + off(10)}, true},
        {{on(5) + off(0) + on(5) + off(0) + on(10) + off(0)}, false},
        {{on(10) + off(0) + on(10) + off(5) + off(0)}, false},
    }));
    play(midi_file(tracks));
    CHECK(read("out.wav").samples.at(2 * 600 + 1) * 128 == held);
}

TEST_CASE_METHOD(Player, "keys and pedals left down are released at the end", "[command]") {
    play(midi_file({after(0, {0xb3, 64, 127}) + after(0, {0x95, 60, 9}) + one_note()}));
    CHECK(read("out.wav").samples.size() == 2 * 800);
}

TEST_CASE_METHOD(Player, "a bad MIDI file is refused with the cause", "[command]") {
    const std::string good = midi_file({one_note(), one_note()});
    check_refused(render(""), "in.mid: the file is empty");
    check_refused(render("<html>Not found</html>"), "not a standard MIDI file");
    check_refused(render(midi_file({tempo_after(0, 500000)})), "holds no notes");
    check_refused(render(midi_file({one_note()}, 1, 0)), "ticks have no length");
    check_refused(render(midi_file({tempo_after(5, 0) + one_note()})), "event at tick 5");
    check_refused(render(midi_file({after(0xfffffff, {0x90, 60, 1})})), "the limit is 6");
    check_refused(render(good + std::string(16 << 20, '\0')), "limit of 16 MiB");
    for (size_t size = 4; size < good.size(); size += 3) {
        check_refused(render(good.substr(0, size)), "cut short");
    }
    CHECK(names() == std::set{name});
}

TEST_CASE_METHOD(Player, "a MIDI file with random damage plays or is refused", "[command]") {
    std::mt19937 random(GENERATE(range(0, 40)));
    std::string bytes = midi_file({tempo_after(0, 1000) + one_note() + one_note()});
    bytes[4 + random() % (bytes.size() - 4)] = static_cast<char>(random());
    const Outcome outcome = render(bytes, {"mock", "--tail", "0"});
    CAPTURE(outcome.err);
    CHECK(outcome.status >= 0);
    CHECK(names().contains("out.wav") == (outcome.status == 0));
}

TEST_CASE_METHOD(Player, "a file and a chain that do not suit each other are named", "[command]") {
    const std::string bytes = midi_file({one_note()});
    std::filesystem::create_directory(path("effect.lv2"));
    write_text("effect.lv2/manifest.ttl", R"(@prefix : <http://lv2plug.in/ns/lv2core#> .
        <urn:mock:effect> a :Plugin ; :binary <none.so> ; <http://usefulinc.com/ns/doap#name> "E" ;
        :port [ a :InputPort, :AudioPort ; :index 0 ; :symbol "in" ; :name "In" ],
              [ a :OutputPort, :AudioPort ; :index 1 ; :symbol "out" ; :name "Out" ] .)");
    environment.back() += ":" + path("").string();
    check_refused(render(bytes, {"urn:mock:effect"}), "must begin with an instrument");
    check_refused(render(bytes, {"mock", "mock"}), "can only come first");
    write("in.wav", Sound::noise(10, 1));
    check_refused(heddle({"render", "in.wav", "-o", "out.wav", "mock"}), "is not a MIDI file");
}

TEST_CASE_METHOD(Player, "notes wait until a plugin has loaded its file", "[command]") {
    write_text("sound", "");
    CHECK(play(midi_file({one_note()}), {"mock:file=sound"}) == Onsets{{400, 1}});
    check_mentions(succeeded(heddle({"bench", "--seconds", "0.01", "--warm-up", "0", "--notes",
                                     "37", "mock:file=sound"}))
                       .err,
                   "37 keys were down");
}

// Plugins that start Qt crash otherwise.
TEST_CASE_METHOD(Player, "bench makes and frees a plugin on one thread", "[command]") {
    check_mentions(succeeded(heddle({"bench", "--seconds", "0.01", "--warm-up", "0", "mock"})).err,
                   "freed by the thread that made it");
}

}  // namespace
}  // namespace heddle::test
