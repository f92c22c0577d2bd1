// Carla's backend on its Dummy engine, which runs a rack. A patchbay is a plugin in that rack.
#include <CarlaHost.h>
#include <format>

#include "tests/hosts/background.hpp"
#include "tests/support/catch.hpp"

using namespace heddle::test;
using namespace CarlaBackend;

namespace {

constexpr int period = 256;
constexpr std::size_t take_frames = 24000;

std::string plugin_xml(const std::string& name, const std::string& uri,
                       const std::string& data = {}) {
    return std::format(
        "<Plugin><Info><Type>LV2</Type><Name>{}</Name><URI>{}</URI></Info>"
        "<Data><Active>Yes</Active>{}</Data></Plugin>",
        name, uri, data);
}

std::string chain_xml(const Studio& studio, const Words& chain) {
    std::string xml;
    for (const std::string& name : chain) {
        std::string data;
        for (const auto& [symbol, value] : busy_settings(name)) {
            data += std::format("<Parameter><Symbol>{}</Symbol><Value>{}</Value></Parameter>",
                                symbol, value);
        }
        if (!studio.file_of(name).empty()) {
            data +=
                "<CustomData><Type>http://lv2plug.in/ns/ext/atom#Path</Type>"
                "<Key>urn:heddle:file</Key><Value>" +
                studio.file_of(name).string() + "</Value></CustomData>";
        }
        xml += plugin_xml(name, "urn:heddle:" + name, data);
    }
    return xml;
}

std::string project_xml(const std::string& contents) {
    return "<?xml version='1.0' encoding='UTF-8'?><!DOCTYPE CARLA-PROJECT>"
           "<CARLA-PROJECT VERSION='2.0'>" +
           contents + "</CARLA-PROJECT>";
}

std::string patchbay_xml(const Studio& studio, const Words& chain) {
    std::string wires;
    for (const auto& [outer, inner] : {std::pair("Left", "left"), {"Right", "right"}}) {
        std::string source = std::format("Audio Input:{}", outer);
        const auto wire_to = [&](const std::string& target) {
            wires += std::format("<Connection><Source>{}</Source><Target>{}</Target></Connection>",
                                 source, target);
        };
        for (const std::string& name : chain) {
            wire_to(std::format("{}:In {}", name, inner));
            source = std::format("{}:Out {}", name, inner);
        }
        wire_to(std::format("Audio Output:{}", outer));
    }
    const std::string project =
        project_xml(chain_xml(studio, chain) + "<Patchbay>" + wires + "</Patchbay>");
    // Carla cuts off the white space with which it saves a long value.
    return "<Plugin><Info><Type>INTERNAL</Type><Name>bay</Name><Label>carlapatchbay</Label></Info>"
           "<Data><Active>Yes</Active><CustomData><Type>" +
           std::string(CUSTOM_DATA_TYPE_CHUNK) + "</Type><Key>State</Key><Value><![CDATA[\n" +
           project + "\n   ]]></Value></CustomData></Data></Plugin>";
}

// Plays in.wav through these plugins.
Audio record(const Studio& studio, const std::string& plugins, std::size_t frames) {
    const std::string project = studio.write(
        "rack.carxp", project_xml(plugin_xml("player", "urn:heddle-test:player") + plugins +
                                  plugin_xml("recorder", "urn:heddle-test:recorder")));
    CarlaHostHandle carla = carla_standalone_host_init();
    carla_set_engine_option(carla, ENGINE_OPTION_PROCESS_MODE, ENGINE_PROCESS_MODE_CONTINUOUS_RACK,
                            "");
    carla_set_engine_option(carla, ENGINE_OPTION_AUDIO_BUFFER_SIZE, period, "");
    carla_set_engine_option(carla, ENGINE_OPTION_AUDIO_SAMPLE_RATE, 48000, "");
    carla_set_engine_option(carla, ENGINE_OPTION_OSC_ENABLED, 0, "");
    carla_set_engine_option(carla, ENGINE_OPTION_PLUGIN_PATH, PLUGIN_LV2, std::getenv("LV2_PATH"));
    REQUIRE(carla_engine_init(carla, "Dummy", "heddle-test"));
    CHECK(carla_load_project(carla, project.c_str()));
    const unsigned recorder = carla_get_current_plugin_count(carla) - 1;
    carla_set_parameter_value(carla, 0, 0, 1);
    CHECK(eventually([&] {
        carla_engine_idle(carla);
        return carla_get_current_parameter_value(carla, recorder, 0) >= frames;
    }));
    carla_engine_close(carla);
    return read_audio(studio / "tape.wav").audio;
}

}  // namespace

TEST_CASE("a chain in Carla's rack or patchbay is exact, and a period late for each plugin",
          "[carla]") {
    const bool in_patchbay = GENERATE(false, true);
    CAPTURE(in_patchbay);
    const Words chain{"strip", "graphic-eq", "bank", "convolver", "reverb"};
    const Studio studio;
    // The silence lets the controls glide to the values that Carla sets once a plugin is running.
    constexpr std::size_t lead_in = 48 * period;
    Audio sound = noise(2, take_frames);
    for (Channel& channel : sound) {
        std::fill_n(channel.begin(), lead_in, 0);
    }
    studio.write("in.wav", sound, 48000);
    for (const std::string& name : chain) {
        sound = studio.expected(name, sound);
    }
    const std::size_t latency = chain.size() * latency_at(period);
    const Audio take = record(studio, (in_patchbay ? patchbay_xml : chain_xml)(studio, chain),
                              latency + take_frames);
    CHECK(to_db(peak(sound)) > -30);
    CHECK(to_db(peak_difference(slice(take, latency, take_frames), sound)) < -90);
}
