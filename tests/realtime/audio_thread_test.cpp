#include <lv2/midi/midi.h>

#include <cfenv>
#include <cfloat>
#include <random>

#include "common/plugin/editor_messages.hpp"
#include "tests/realtime/tripwire.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/raw_instance.hpp"
#include "tests/support/scene.hpp"

using namespace heddle::test;

TEST_CASE("the tripwire sees an allocation and a lock") {
    std::vector<int> numbers;
    std::mutex mutex;
    CHECK(forbidden_calls_in([&] { numbers.resize(100); }) == 1);
    CHECK(forbidden_calls_in([&] { const std::scoped_lock lock(mutex); }) >= 1);
    CHECK(forbidden_calls_in([] { const RawInstance instance(plugin_names()[0]); }) > 10);
}

TEST_CASE("run(), activate() and deactivate() neither allocate nor lock") {
    const std::string name = GENERATE(from_range(plugin_names()));
    CAPTURE(name);
    const TemporaryFolder folder;
    RawInstance instance(name);
    const LV2_URID object = world().map(LV2_ATOM__Object);
    std::mt19937 random(1);
    for (int block = 0; block < 600; ++block) {
        CAPTURE(block);
        const heddle::host::Port& port =
            instance.plugin.ports[random() % instance.plugin.ports.size()];
        if (port.is_control_input()) {
            instance.controls[port.index] = random() % 2 == 0 ? port.minimum : port.maximum;
        }
        if (block % 100 == 0) {
            instance.control("live") = block / 200 % 2;
            instance.add_event(0, object,
                               patch_set("urn:heddle:file", file_for(name, folder, block)));
            instance.add_event(
                0, object,
                bytes_of(LV2_Atom_Object_Body{0, world().map(heddle::editor_message::watch)}));
        }
        const std::uint8_t note[] = {static_cast<std::uint8_t>(block % 3 == 0 ? 0x80 : 0x90),
                                     static_cast<std::uint8_t>(40 + block % 20), 90};
        instance.add_event(0, world().map(LV2_MIDI__MidiEvent), bytes_of(note));
        const int frames =
            block % 5 == 0 ? random() % RawInstance::longest_block : RawInstance::period;
        REQUIRE(forbidden_calls_in([&] {
                    instance.run(frames);
                    if (block % 170 == 169) {
                        instance.descriptor->deactivate(instance.handle);
                        instance.descriptor->activate(instance.handle);
                    }
                }) == 0);
        instance.work();
    }
}

TEST_CASE("the host's floating-point mode is left as it was") {
    RawInstance instance(GENERATE(from_range(plugin_names())));
    volatile float smallest = FLT_MIN;
    volatile float third = 1;
    std::fesetround(FE_DOWNWARD);
    instance.run();
    smallest = smallest / 2;
    third = third / 3;
    std::fesetround(FE_TONEAREST);
    CHECK(smallest > 0);
    CHECK(third < 1.0F / 3);
}
