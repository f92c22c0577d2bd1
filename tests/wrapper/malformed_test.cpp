// Seeded fuzzing of what a host can send. The sanitizers' builds run it too.
#include <lv2/midi/midi.h>
#include <lv2/state/state.h>
#include <lv2/time/time.h>

#include <cmath>
#include <random>

#include "tests/support/catch.hpp"
#include "tests/support/raw_instance.hpp"
#include "tests/support/scene.hpp"

using namespace heddle::test;

namespace {

std::vector<std::byte> damaged(std::vector<std::byte> bytes, std::mt19937& random) {
    for (unsigned flips = random() % 3; flips > 0; --flips) {
        bytes[random() % bytes.size()] =
            static_cast<std::byte>(random() % 2 == 0 ? random() : 0xFF);
    }
    bytes.resize(random() % 4 == 0 ? random() % bytes.size() : bytes.size());
    return bytes;
}

}  // namespace

TEST_CASE("malformed atoms and MIDI do no harm") {
    const std::string name = GENERATE(from_range(plugin_names()));
    CAPTURE(name);
    const TemporaryFolder folder;
    const LV2_URID object = world().map(LV2_ATOM__Object);
    const std::pair<LV2_URID, std::vector<std::byte>> models[] = {
        {object, patch_set("urn:heddle:file", folder / "absent.wav")},
        {object, patch_set("urn:heddle:drawing", "abcdefghijklmnop")},
        {object, bytes_of(LV2_Atom_Object_Body{0, world().map(LV2_TIME__Position)},
                          LV2_Atom_Property_Body{world().map(LV2_TIME__beatsPerMinute),
                                                 0,
                                                 {sizeof(float), world().map(LV2_ATOM__Float)}},
                          90.0F)},
        {world().map(LV2_MIDI__MidiEvent), bytes_of('\x90', '\x3C', '\x64')},
        {world().map(LV2_MIDI__MidiEvent), bytes_of('\xB0', '\x06', '\x10')}};
    RawInstance instance(name);
    std::mt19937 random(5);
    for (int block = 0; block < 300; ++block) {
        for (int event = 0; event < 8; ++event) {
            const auto& [type, body] = models[random() % std::size(models)];
            instance.add_event(
                random() % 8 == 0 ? static_cast<std::int32_t>(random()) : random() % 128, type,
                damaged(body, random));
        }
        if (block % 10 == 0) {
            reinterpret_cast<LV2_Atom_Event*>(instance.events + 1)->body.size = random();
        }
        instance.run(random() % 200);
        instance.work();
        REQUIRE(peak(instance.outputs) < 100);
    }
}

TEST_CASE("a flood of MIDI in one block loses no note-off") {
    const std::string name = GENERATE(from_range(plugin_names()));
    if (!world().find(name).audio_inputs.empty()) {
        return;
    }
    CAPTURE(name);
    Rig rig(name);
    Scene(name, 1, 100).render(rig);
    rig.reset();
    for (int index = 0; index < 2000; ++index) {
        rig.instance.send_midi(index / 20, {static_cast<std::uint8_t>(index < 1000 ? 0x90 : 0x80),
                                            static_cast<std::uint8_t>(30 + index % 50), 100});
    }
    CHECK(peak(slice(rig.render(silence(1, 6 * 48000)), 5 * 48000, 48000)) < 1e-5);
}

TEST_CASE("a malformed state does no harm") {
    const std::string name = GENERATE(from_range(plugin_names()));
    CAPTURE(name);
    RawInstance instance(name);
    const auto* state = instance.extension<LV2_State_Interface>(LV2_STATE__interface);
    REQUIRE((state != nullptr) == !instance.plugin.file_parameter.empty());
    struct Source {
        std::mt19937 random{6};
        std::vector<std::byte> value;
    } source;
    const auto retrieve = [](void* handle, std::uint32_t, std::size_t* size, std::uint32_t* type,
                             std::uint32_t*) -> const void* {
        auto& [random, value] = *static_cast<Source*>(handle);
        const char* types[] = {LV2_ATOM__Path, LV2_ATOM__String, LV2_ATOM__Float, LV2_ATOM__Vector,
                               LV2_ATOM__Int};
        value = damaged(bytes_of(LV2_Atom_Vector_Body{sizeof(float), world().map(LV2_ATOM__Float)},
                                 NAN, 1e30F, -1.0F),
                        random);
        value.shrink_to_fit();
        *size = value.size();
        *type = world().map(types[random() % std::size(types)]);
        return value.data();
    };
    const LV2_Feature* no_features[] = {nullptr};
    for (int turn = 0; turn < 100 && state != nullptr; ++turn) {
        CHECK(state->restore(instance.handle, retrieve, &source, 0, no_features) ==
              LV2_STATE_SUCCESS);
        instance.run();
        instance.work();
        REQUIRE(peak(instance.outputs) < 100);
    }
}

TEST_CASE("a state whose live switch is not finite leaves the switch as it is") {
    RawInstance instance("convolver");
    instance.control("live") = 1;
    instance.run();
    struct Hint {
        LV2_URID key = world().map("urn:heddle:hint:live");
        float value;
    } hint{.value = GENERATE(NAN, INFINITY, -INFINITY)};
    const auto retrieve = [](void* handle, std::uint32_t key, std::size_t* size,
                             std::uint32_t* type, std::uint32_t*) -> const void* {
        const Hint& stored = *static_cast<Hint*>(handle);
        *size = sizeof(float);
        *type = world().map(LV2_ATOM__Float);
        return key == stored.key ? &stored.value : nullptr;
    };
    const auto store = [](void* handle, std::uint32_t key, const void* value, std::size_t,
                          std::uint32_t, std::uint32_t) {
        if (Hint& stored = *static_cast<Hint*>(handle); key == stored.key) {
            stored.value = *static_cast<const float*>(value);
        }
        return LV2_STATE_SUCCESS;
    };
    const auto* state = instance.extension<LV2_State_Interface>(LV2_STATE__interface);
    const LV2_Feature* no_features[] = {nullptr};
    state->restore(instance.handle, retrieve, &hint, 0, no_features);
    state->save(instance.handle, store, &hint, 0, no_features);
    CHECK(hint.value == 1);
}

TEST_CASE("a path needs no terminator") {
    const TemporaryFolder folder;
    RawInstance instance("convolver");
    std::fill_n(reinterpret_cast<char*>(instance.events + 1), 1000, 'x');
    instance.add_event(0, world().map(LV2_ATOM__Object),
                       patch_set("urn:heddle:file", file_for("convolver", folder)));
    instance.run();
    instance.work();
    instance.run();
    CHECK(instance.control("status") == 2);
}

TEST_CASE("an event out of order, behind a full ring, does not stop the block") {
    RawInstance instance("ladder");
    instance.run();
    for (int index = 0; index < 600; ++index) {
        instance.add_event(index % 257 == 256 ? 0 : 100, world().map(LV2_MIDI__MidiEvent),
                           bytes_of('\x90', '\x3C', '\x64'));
    }
    instance.run();
    instance.run(RawInstance::longest_block);
    CHECK(peak(instance.outputs) > 1e-3);
}
