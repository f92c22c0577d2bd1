// The ends of every range at once, where an index or a conversion is likeliest to go wrong.
// tools/sanitize runs this with the processors checked.
#include <cmath>

#include "tests/plugins/sweep_patches.hpp"
#include "tests/support/catch.hpp"

namespace heddle::test {
namespace {

constexpr std::size_t frames = 6000;

template <class T>
T one_of(std::initializer_list<T> choices, std::mt19937& random) {
    return choices.begin()[random() % choices.size()];
}

float extreme_value(const host::Port& port, std::mt19937& random) {
    const float anywhere = std::uniform_real_distribution(port.minimum, port.maximum)(random);
    return one_of({port.minimum, port.maximum, anywhere}, random);
}

// Notes, pressure, bends, and the controllers that set the range of a bend and the MPE zones.
void send_extreme_midi(Rig& rig, std::size_t frame, std::mt19937& random) {
    const auto byte = [&] { return one_of<std::uint8_t>({0, 1, 60, 126, 127}, random); };
    const int channel = one_of({0, 0, 1, 15}, random);
    const auto send = [&](int type, std::uint8_t first, std::uint8_t second) {
        rig.instance.send_midi(frame, {static_cast<std::uint8_t>(type | channel), first, second});
    };
    const int type = one_of({0x90, 0x90, 0x90, 0x80, 0xa0, 0xb0, 0xd0, 0xe0}, random);
    if (type == 0xb0) {
        send(type, 101, 0);
        send(type, 100, one_of<std::uint8_t>({0, 0, 6}, random));
    }
    const auto first = type == 0xb0 ? one_of<std::uint8_t>({1, 6, 6, 64, 74}, random) : byte();
    send(type, first, byte());
}

void load_any_file(Rig& rig, const std::string& name, std::mt19937& random) {
    const TemporaryFolder folder;
    const std::vector<Patch> patches = patches_of(name);
    if (const Patch& patch = patches[random() % patches.size()]; patch.write_file) {
        rig.load(patch.write_file(folder));
    } else if (takes_audio_file(name) && random() % 4 != 0) {
        const std::size_t length = one_of({1, 33, 5000}, random);
        const Audio sound = noise(one_of({1, 2}, random), length);
        rig.load(folder.write("noise.wav", sound, one_of({8000, 384000}, random)));
    }
}

Audio play_extremes(const std::string& name, double rate, unsigned seed) {
    std::mt19937 random(seed);
    const host::Plugin& plugin = world().find(name);
    Values values;
    for (const host::Port& port : plugin.ports) {
        if (port.is_control_input() && port.symbol != "enabled") {
            values[port.symbol] = extreme_value(port, random);
        }
    }
    Rig rig(name, values, rate);
    load_any_file(rig, name, random);

    const std::vector<const host::Port*> controls = automatable_controls(name);
    std::vector<Change> changes;
    for (std::size_t frame = 0; frame < frames; frame += random() % 200) {
        const host::Port& control = *controls[random() % controls.size()];
        if (frame > frames / 2) {
            changes.push_back({frame, control.symbol, extreme_value(control, random)});
        }
        if (std::ranges::any_of(plugin.ports, &host::Port::takes_midi)) {
            send_extreme_midi(rig, frame, random);
        }
    }
    if (std::ranges::any_of(plugin.ports, &host::Port::takes_position)) {
        rig.instance.send_tempo(one_of({1.0F, 120.0F, 10'000.0F}, random));
    }
    rig.next_block = [&] { return random() % 600; };
    const float level = one_of({1e-30F, 1.0F, 1e6F}, random);
    return rig.render(slice(noise(4, frames * 3 / 4, seed, level), 0, frames), changes);
}

TEST_CASE("extreme controls, notes, files and levels together give a finite sound") {
    const std::string name = GENERATE(from_range(plugin_names()));
    constexpr double rates[]{8000, 44100, 384000};
    for (unsigned seed = 0; seed < 18; ++seed) {
        const double rate = rates[seed % std::size(rates)];
        CAPTURE(name, rate, seed);
        CHECK(std::isfinite(peak(play_extremes(name, rate, seed))));
    }
}

}  // namespace
}  // namespace heddle::test
