#include "tools/command/doctor.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <mutex>

#include "tools/command/settings.hpp"
#include "tools/command/status.hpp"
#include "tools/command/text.hpp"
#include "tools/command/timing.hpp"

namespace heddle::command {
namespace {

namespace fs = std::filesystem;

constexpr const char* bundle_name = "heddle.lv2";
constexpr const char* standard_path = "~/.lv2:/usr/lib/lv2:/usr/local/lib/lv2";
constexpr int untimed_runs = 50;
constexpr int timed_runs = 500;

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

// The distinct copies of the bundle in a list of folders such as LV2_PATH.
std::vector<std::string> bundles_on(const std::string& search_path) {
    std::vector<std::string> found;
    for (const std::string& folder : host::folders_in(search_path)) {
        std::error_code missing;
        const fs::path manifest =
            fs::canonical(fs::path(folder) / bundle_name / "manifest.ttl", missing);
        if (!missing && !std::ranges::contains(found, manifest.parent_path().string())) {
            found.push_back(manifest.parent_path());
        }
    }
    return found;
}

class Doctor {
public:
    explicit Doctor(const DoctorOptions& options) : options_(options) {}

    bool examine() {
        host::World world;
        const auto uris = world.uris();
        const auto ours = std::ranges::find_if(uris, is_heddle);
        const host::Plugin* plugin =
            ours == uris.end() ? nullptr : &world.find(world.has("strip") ? "strip" : *ours);
        check_bundle(plugin);
        check_driver();
        // First, so that a mistake that it mends is not reported.
        if (options_.save && plugin && can_start(*plugin)) {
            save_settings();
        } else if (options_.save) {
            finding("Saved", "nothing, because of the problem below");
        }
        if (plugin) {
            check_device(*plugin);
        }
        std::print(std::cout, "\n{}", advice_.empty() ? "No problems found.\n" : advice_);
        return healthy_;
    }

private:
    static void finding(std::string_view heading, std::string_view text) {
        std::println(std::cout, "{:<12}{}", heading, text);
    }

    void advise(std::string_view what, std::string_view remedy, std::string_view kind = "Note") {
        advice_ += std::format("{}: {}\n  {}\n", kind, what, remedy);
    }

    void problem(std::string_view what, std::string_view remedy) {
        advise(what, remedy, "Problem");
        healthy_ = false;
    }

    void check_bundle(const host::Plugin* plugin) {
        const bool has_own_path = std::getenv("LV2_PATH") != nullptr;
        const std::string search_path = has_own_path ? environment("LV2_PATH") : standard_path;
        const auto standard = bundles_on(standard_path);
        const auto copies = bundles_on(search_path + ":" + standard_path);
        const auto reachable = bundles_on(search_path);
        finding("Bundle", plugin ? plugin->bundle : "not found");
        finding("Searched", search_path + (has_own_path ? " (from LV2_PATH)" : ""));
        finding("Flatpak",
                "its hosts look in ~/.lv2 and /app/extensions/Plugins/lv2, but not in /usr");
        if (!plugin && !reachable.empty()) {
            problem(std::format("{} describes no plugins.", reachable[0]), "Install it again.");
        } else if (!plugin && !standard.empty()) {
            problem(std::format("LV2_PATH hides {} from hosts.", standard[0]),
                    std::format("Unset LV2_PATH, or add {} to it.",
                                fs::path(standard[0]).parent_path().string()));
        } else if (!plugin) {
            problem(std::format("Hosts will not find {}.", bundle_name),
                    "Run tools/quickstart in Heddle's source, or copy the bundle into ~/.lv2.");
        } else if (standard.empty()) {
            advise(
                "A host started from a desktop menu may not find the bundle, which is in no "
                "standard folder.",
                std::format("Copy {} into ~/.lv2.", plugin->bundle));
        }
        if (copies.size() > 1) {
            std::string all;
            for (const std::string& copy : copies) {
                append_item(all, copy);
            }
            advise(std::format("There are {} copies of the bundle: {}.", copies.size(), all),
                   "Remove all but one, or hosts may load different versions.");
        }
    }

    bool can_start(const host::Plugin& plugin) const {
        try {
            const host::Instance trial(plugin, {.rate = options_.rate,
                                                .period = options_.period,
                                                .log = [](host::LogLevel, std::string_view) {}});
            return true;
        } catch (const host::Error&) {
            return false;
        }
    }

    void save_settings() {
        bool saved = false;
        for (const auto& [name, variable] :
             {std::pair("device", "HEDDLE_DEVICE"), {"periods", "HEDDLE_PERIODS"}}) {
            const std::string value(trimmed(environment(variable)));
            if (!value.empty()) {
                save_setting(name, value);
                finding("Saved", std::format("{} = {}", name, value));
                saved = true;
            }
        }
        if (!saved) {
            advise("Nothing was saved.", "Give --device or --periods with --save.");
        }
    }

    static void check_driver() {
        std::string version;
        std::getline(std::ifstream("/proc/driver/nvidia/version"), version);
        finding("Driver", version.empty() ? "no NVIDIA kernel module is loaded" : version);
    }

    void check_device(const host::Plugin& plugin) {
        finding("Settings",
                settings_path().string() + (fs::exists(settings_path()) ? "" : " (there is none)"));
        const std::string asked = environment("HEDDLE_DEVICE");
        finding("Asked for", asked.empty() ? "nothing, so the settings or auto apply"
                                           : asked + " (from --device or HEDDLE_DEVICE)");
        std::mutex mutex;
        const auto log = [&](host::LogLevel level, std::string_view message) {
            const std::scoped_lock lock(mutex);
            if (level == host::LogLevel::error) {
                problem("The bundle reports an error.", message);
            } else if (level != host::LogLevel::trace) {
                finding("Says", message);
            }
        };
        try {
            host::Instance instance(plugin,
                                    {.rate = options_.rate, .period = options_.period, .log = log});
            const std::vector<double> trips = time_runs(instance);
            const std::scoped_lock lock(mutex);
            report_timing(instance, trips);
        } catch (const host::Error& error) {
            finding("Device", "none");
            problem(error.what(), asked == "auto" || asked == "cpu" ? "Install the bundle again."
                                  : asked.empty()
                                      ? "Mend that, or if the settings name a device, run 'heddle "
                                        "doctor --device auto --save'."
                                      : "Mend that, or let Heddle choose with HEDDLE_DEVICE=auto.");
        }
    }

    // An instance that is run without pause waits for each result. With a latency of several
    // periods as many blocks are under way at once, so one round trip spans that many runs.
    std::vector<double> time_runs(host::Instance& instance) const {
        const std::vector<float> signal(options_.period, 0.25F);  // silence could be skipped
        for (size_t channel = 0; channel < instance.plugin().audio_inputs.size(); ++channel) {
            instance.connect_input(channel, signal.data());
        }
        instance.run(options_.period);
        const uint32_t in_flight = instance.latency() / options_.period + 1;
        std::vector<double> trips;
        for (int i = -untimed_runs; i < timed_runs; ++i) {
            const auto start = Clock::now();
            for (uint32_t run = 0; run < in_flight; ++run) {
                instance.run(options_.period);
            }
            if (i >= 0) {
                trips.push_back(microseconds(Clock::now() - start));
            }
        }
        std::ranges::sort(trips);
        return trips;
    }

    void report_timing(const host::Instance& instance, const std::vector<double>& trips) {
        const Device device = device_of(instance);
        const double latency = 1e6 * instance.latency() / options_.rate;
        finding("Device", describe({device}));
        finding("Round trip", device == Device::cpu
                                  ? "none: the plugins compute inside the host's own call"
                                  : std::format("median {:.0f} us, p99 {:.0f} us",
                                                percentile(trips, 50), percentile(trips, 99)));
        finding("Latency",
                std::format("{} ({:.2f} ms) for each plugin, with a period of {} at {} Hz",
                            counted(instance.latency(), "frame"), latency / 1e3, options_.period,
                            decimal(options_.rate)));
        if (device != Device::cpu && percentile(trips, 99) > latency) {
            const double period = 1e6 * options_.period / options_.rate;
            advise("Results can take longer than the latency allows, so a host may drop out.",
                   std::format("Close other busy programs, use a larger buffer, or run 'heddle "
                               "doctor --periods {} --save'.",
                               std::min(std::ceil(percentile(trips, 99) / period) + 1, 16.0)));
        }
    }

    const DoctorOptions& options_;
    std::string advice_;
    bool healthy_ = true;
};

}  // namespace

int doctor(const DoctorOptions& options) {
    return Doctor(options).examine() ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace heddle::command
