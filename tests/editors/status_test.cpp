// The status line and the file bar, against the real plugins.
#include <lv2/atom/forge.h>

#include <regex>

#include "tests/editors/studio.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace heddle::test {
namespace {

bool says(Studio& studio, std::string_view words) { return studio.words().contains(words); }

bool comes_to_say(Studio& studio, std::string_view words) {
    const bool said = studio.await([&] { return says(studio, words); });
    UNSCOPED_INFO(studio.words());
    return said;
}

// What a plugin would say on a GPU, which no test can count on.
void report(Studio& studio, float device, const editor_message::Status& status) {
    LV2_URID_Map map{nullptr, [](void*, const char* uri) { return world().map(uri); }};
    alignas(LV2_Atom) std::uint8_t message[256];
    LV2_Atom_Forge forge;
    LV2_Atom_Forge_Frame object;
    lv2_atom_forge_init(&forge, &map);
    lv2_atom_forge_set_buffer(&forge, message, sizeof message);
    lv2_atom_forge_object(&forge, &object, 0, world().map(editor_message::status));
    lv2_atom_forge_key(&forge, world().map(editor_message::value));
    lv2_atom_forge_vector(&forge, sizeof(float), forge.Float, sizeof status / sizeof(float),
                          &status);
    lv2_atom_forge_pop(&forge, &object);
    editor::Remote& remote = studio.editor->remote;
    remote.receive(0, forge.offset, world().map(LV2_ATOM__eventTransfer), message);
    remote["device"].receive(device);
}

}  // namespace

TEST_CASE("The status line gives the GPU's load and memory until the GPU is lost") {
    Studio studio("strip");
    const editor_message::Status status{.rate = 96000,
                                        .gpu_share = 0.374F,
                                        .gpu_mebibytes = 1536.2F,
                                        .overdub = 0,
                                        .cpu_share = -1,
                                        .cores = 4,
                                        .latency_frames = 256};
    report(studio, 2, status);
    CHECK(says(studio, "GPU\nLatency\n2.67 ms\nGPU load\n37%\nGPU memory\n1536 MiB\n"));
    report(studio, 1, status);
    CHECK(says(studio, "CPU threads\nLatency\n2.67 ms\nGPU load\n–\nGPU memory\n–\n"));
}

TEST_CASE("On a GPU, the status line gives its load and memory", "[.][gpu]") {
    Studio studio("reverb");
    studio.play(noise(2, 48000));
    const std::regex line(
        "GPU\nLatency\n[0-9.]+ ms\nGPU load\n[1-9][0-9]*%\nGPU memory\n[1-9] MiB\n");
    INFO(studio.words());
    CHECK(std::regex_search(studio.words(), line));
}

TEST_CASE("The status line gives the device and the latency in ms, and Live removes it") {
    const ScopedVariable device("HEDDLE_DEVICE", "threads");
    Studio studio("strip", 1, 32000);
    CHECK(comes_to_say(studio, "CPU threads\nLatency\n4.00 ms\n"));  // 128 frames
    studio.click(&studio.widget("live"));
    CHECK(comes_to_say(studio, "CPU\nLatency\n0 ms\n"));
}

TEST_CASE("All live first tells the cost, then moves every instance, and puts them back") {
    const ScopedVariable device("HEDDLE_DEVICE", "threads");
    Studio studio("strip");
    Rig other("strip");
    const auto other_comes_to = [&](std::uint32_t latency) {
        return studio.await([&] {
            other.run(noise(2, 1024));
            return other.instance.latency() == latency;
        });
    };
    editor::Widget* all_live = button(studio.desk().root(), "All live");
    REQUIRE(other_comes_to(128));
    studio.click(all_live);
    CHECK(comes_to_say(studio, "They need"));
    studio.click(button(*studio.desk().popup(), "Cancel"));
    studio.idle(0.5);
    other.run(noise(2, 24000));
    CHECK(other.instance.latency() == 128);

    studio.click(all_live);
    studio.click(button(*studio.desk().popup(), "Go live"));
    CHECK(other_comes_to(0));
    studio.idle(0.5);
    studio.click(all_live);
    CHECK(studio.desk().popup() == nullptr);
    CHECK(other_comes_to(128));
    CHECK(studio.port("live") == 0);
}

TEST_CASE("An overdub outlasts its editor, and other editors' questions") {
    const ScopedVariable device("HEDDLE_DEVICE", "threads");
    const auto ask = [](Studio& studio) { studio.click(button(studio.desk().root(), "All live")); };
    Studio first("strip");
    Studio cancelled("strip");
    Studio left_open("strip");
    for (Studio* studio : {&cancelled, &left_open, &first}) {
        ask(*studio);
        REQUIRE(comes_to_say(*studio, "They need"));
    }
    first.click(button(*first.desk().popup(), "Go live"));
    REQUIRE(comes_to_say(first, "Latency\n0 ms\n"));
    first.editor.reset();
    cancelled.click(button(*cancelled.desk().popup(), "Cancel"));
    Studio just_opened("strip");
    ask(just_opened);
    for (Studio* studio : {&cancelled, &left_open, &just_opened}) {
        studio->idle(0.6);
        CHECK(comes_to_say(*studio, "Latency\n0 ms\n"));
    }
    ask(just_opened);
    just_opened.idle();
    CHECK(comes_to_say(cancelled, "Latency\n2.67 ms\n"));
}

TEST_CASE("The file bar names the file, words an error, and removes the file") {
    const TemporaryFolder folder;
    for (const editor::Kind& kind : editor::kinds()) {
        if (kind.plugin.files.empty()) {
            continue;
        }
        CAPTURE(kind.plugin.slug);
        Studio studio(kind);
        editor::Remote& remote = studio.editor->remote;
        studio.click(button(studio.desk().root(), "Open…"));
        CHECK(remote.wanted_file == 0);
        remote.load(0, folder / "gone.wav");
        CHECK(comes_to_say(studio, "Missing: cannot load gone.wav: "));
        remote.load(0, folder.write("Große Halle.wav", ringing(), 48000));
        CHECK(comes_to_say(studio, "\nGroße Halle.wav\n"));
        CHECK(comes_to_say(studio, "\nReady"));
        studio.click(button(studio.desk().root(), "Remove"));
        CHECK(comes_to_say(studio, "\nNo file\n"));
    }
}

TEST_CASE("Text in any encoding and of any length leaves the canvas usable") {
    const std::string name =
        GENERATE(std::string("Gro\xdf"
                             "e Halle.wav"),
                 std::string("\xe2\x82"), std::string(3000, 'x'), std::string("äöüäöüäöüäöüäöü\n"));
    cairo_surface_t* surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 100, 20);
    editor::Canvas canvas(surface, 1);
    canvas.text(name, {0, 0, 60, 20}, editor::font::body, editor::colour::text,
                editor::Align::left);
    canvas.fill({99, 0, 1, 20}, {0x123456});
    const auto* row =
        reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(surface)) + 1000;
    CHECK(std::count(row, row + 60, 0) < 60);
    CHECK(std::count(row + 62, row + 99, 0) == 37);
    CHECK((row[99] & 0xFFFFFF) == 0x123456);
    cairo_surface_destroy(surface);
}

}  // namespace heddle::test
