// The calls that Ardour and Carla make, for a machine that has neither.
#include <algorithm>
#include <future>
#include <list>
#include <random>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

using namespace heddle::test;
using heddle::host::Options;
using heddle::host::WorkerMode;

namespace {

constexpr uint32_t period = 256;
constexpr uint32_t bounce_block = 8192;
const Options ardour{.period = period, .max_block = bounce_block};
const Options carla{.period = period, .worker = WorkerMode::thread};

// How Ardour learns a new instance's latency: one block, with all audio ports on one buffer.
void probe(heddle::host::Instance& instance) {
    Channel shared(period);
    for (const heddle::host::Port& port : instance.plugin().ports) {
        if (port.type == heddle::host::PortType::audio) {
            instance.connect(port.index, shared.data());
        }
    }
    instance.run(period);
    instance.deactivate();
}

// A plugin that plays its scene a piece at a time, each in new buffers.
struct Track {
    Track(const std::string& name, std::size_t frames, const Options& options)
        : scene(name, 30, frames), rig(name, {}, options) {}

    void start() {
        rig.reset();
        scene.prepare(rig);
        heard.clear();
        position = 0;
    }

    // Automation splits the block.
    void play(std::size_t frames) {
        std::vector<Change> changes;
        for (const auto& [frame, symbol, value] : scene.changes) {
            if (frame >= position && frame < position + frames) {
                changes.push_back({frame - position, symbol, value});
            }
        }
        append(heard, rig.run(slice(scene.input, position, frames), changes));
        position += frames;
    }

    // Plays whatever is left, and compares all since the start with the cpu device's sound.
    void check() {
        CAPTURE(scene.name);
        const std::size_t frames = scene.input[0].size();
        while (position < frames + rig.instance.latency()) {
            play(period);
        }
        const Audio expected = scene.render_on("cpu");
        const double level = to_db(peak(expected));
        CHECK(level > -90);
        CHECK(to_db(peak_difference(slice(heard, rig.instance.latency(), frames), expected)) <
              std::min(-90.0, level - 60));
    }

    const Scene scene;
    Rig rig;
    Audio heard;
    std::size_t position = 0;
};

class ArdourProject {
public:
    explicit ArdourProject(std::size_t frames) {
        for (const std::string& name : plugin_names()) {
            Track& track = tracks.emplace_back(name, frames, ardour);
            probe(track.rig.instance);
            track.rig.in_place = true;
            track.rig.next_block = [] { return bounce_block; };
            track.start();
            playing.push_back(&track);
        }
    }

    // Three threads share the tracks out afresh each time.
    void on_dsp_threads(const std::function<void(Track&)>& body) {
        std::ranges::shuffle(playing, random_);
        std::atomic<std::size_t> next = 0;
        const auto work = [&] {
            for (std::size_t index = next++; index < playing.size(); index = next++) {
                body(*playing[index]);
            }
        };
        for (const auto& thread :
             {std::async(std::launch::async, work), std::async(std::launch::async, work),
              std::async(std::launch::async, work)}) {
            thread.wait();
        }
    }

    // The end of a loop splits every track's cycle.
    void play(int cycles) {
        for (int cycle = 0; cycle < cycles; ++cycle) {
            const std::size_t first = cycle % 5 == 4 ? 1 + random_() % (period - 1) : period;
            for (const std::size_t frames : {first, period - first}) {
                on_dsp_threads([=](Track& track) { track.play(frames); });
            }
        }
    }

    void check() { std::ranges::for_each(tracks, &Track::check); }

    std::list<Track> tracks;
    std::vector<Track*> playing;

private:
    std::mt19937 random_{1};
};

}  // namespace

TEST_CASE("Ardour's split cycles are exact while its window probes and analyses new instances") {
    ArdourProject project(32 * period);
    auto window = std::async(std::launch::async, [] {
        for (const std::string& name : plugin_names()) {
            Rig hidden(name, {}, ardour);
            probe(hidden.instance);
            hidden.next_block = [] { return bounce_block; };
            hidden.run(impulse(2, bounce_block));
        }
    });
    project.play(32);
    window.get();
    project.check();
}

TEST_CASE("a track that Ardour stops with no notice holds up no other, and comes back afresh") {
    ArdourProject project(32 * period);
    project.play(32);  // which leaves notes held and tails ringing
    const std::vector<Track*> all = project.playing;
    const auto half = all.begin() + std::ssize(all) / 2;
    for (const auto& active : {std::vector(all.begin(), half), std::vector(half, all.end())}) {
        project.playing = active;
        project.on_dsp_threads(&Track::start);
        project.play(32);
        std::ranges::for_each(active, &Track::check);
    }
}

TEST_CASE("Ardour's bounce of one track, while the others stall, moves no latency") {
    ArdourProject project(2 * bounce_block + 24 * period);
    project.play(12);
    for (Track& track : project.tracks) {
        const uint32_t latency = track.rig.instance.latency();
        std::async(std::launch::async, [&] {
            track.rig.instance.set_period(bounce_block);
            track.play(2 * bounce_block);
            track.rig.instance.set_period(period);
        }).get();
        CHECK(track.rig.instance.latency() == latency);
    }
    project.play(12);
    project.check();
}

TEST_CASE("Carla may skip a plugin's period, or switch it off and on") {
    constexpr int cycles = 40;
    std::list<Track> rack;
    for (const std::string& name : plugin_names()) {
        rack.emplace_back(name, cycles * period, carla).start();
    }
    std::mt19937 random(2);
    for (const bool switched : {false, true}) {
        for (int cycle = 0; cycle < cycles; ++cycle) {
            for (Track& track : rack) {
                if (random() % 8 != 0) {
                    track.play(period);
                }
            }
        }
        CAPTURE(switched);
        std::ranges::for_each(rack, &Track::check);
        std::ranges::for_each(rack, &Track::start);
    }
}
