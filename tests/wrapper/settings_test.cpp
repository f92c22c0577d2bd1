#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/rig.hpp"

using namespace heddle::test;

namespace {

struct Outcome {
    uint32_t latency;
    std::string log;
};

Outcome start_with(const std::string& settings, const std::string& device = "") {
    const TemporaryFolder folder;
    std::filesystem::create_directory(folder / "heddle");
    folder.write("heddle/settings.conf", settings);
    const ScopedVariable place("XDG_CONFIG_HOME", folder / "");
    const ScopedVariable variable("HEDDLE_DEVICE", device);
    Rig rig("strip");
    rig.run(noise(2, 128));
    return {rig.instance.latency(), rig.log()};
}

}  // namespace

TEST_CASE("the settings file sets the device and the latency, however it was typed") {
    const std::string text =
        GENERATE(as<std::string>{}, "device = threads\nperiods = 3\n", "periods=3\rdevice=threads",
                 "\xEF\xBB\xBF# mine\r\n\r\n  Device\t= \"Threads\" ; why\r\nPERIODS = '3'\r\n",
                 "device = cpu\ndevice = threads\nperiods\xC2\xA0= 3");
    const Outcome outcome = start_with(text);
    CAPTURE(text, outcome.log);
    CHECK(outcome.latency == 3 * 128);
    CHECK_FALSE(outcome.log.contains("line"));
    CHECK(start_with(text, "cpu").latency == 0);
}

TEST_CASE("a mistake in the settings is named by its line, and the rest applies") {
    const std::string line = GENERATE("periods = 99", "periods = 2,5", "period = 2", "periods 2",
                                      "device = gpu", "device =");
    const Outcome outcome = start_with("device = threads\n\n" + line + "\n");
    CAPTURE(line, outcome.log);
    CHECK(outcome.latency == 128);
    CHECK(outcome.log.contains("settings.conf, line 3: "));
}
