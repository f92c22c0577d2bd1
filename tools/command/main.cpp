// The command line.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <iostream>

#include <CLI/CLI.hpp>

#include "common/files/text.hpp"
#include "tools/command/bench/bench.hpp"
#include "tools/command/describe.hpp"
#include "tools/command/device_option.hpp"
#include "tools/command/doctor.hpp"
#include "tools/command/fit.hpp"
#include "tools/command/messages.hpp"
#include "tools/command/render/render.hpp"

namespace heddle::command {
namespace {

constexpr int usage_error = 2;

constexpr const char* chain_help = R"(
A chain is one or more words of the form PLUGIN[:NAME=VALUE,...]. PLUGIN is a name from
'heddle list' or the URI of any installed LV2 plugin. NAME is a control from 'heddle info PLUGIN',
'preset', 'file', 'file2' or 'state'.

)";

// CLI::Range lets NaN through, and pads its numbers with zeros.
CLI::Validator between(double low, double high) {
    const std::string range = std::format("{} to {}", decimal(low), decimal(high));
    return {[=](const std::string& text) {
                char* end = nullptr;
                const double value = std::strtod(text.c_str(), &end);
                const bool fits = !text.empty() && *end == '\0' && value >= low && value <= high;
                return fits ? "" : std::format("'{}' is not a number from {}", text, range);
            },
            range};
}

void add_pace(CLI::App& app, double& rate, uint32_t& period) {
    app.add_option("--rate", rate, "Sample rate in Hz")->check(between(8000, 768000));
    app.add_option("--period", period, "Frames in a period")->check(between(1, 8192));
}

CLI::App& add_render(CLI::App& parent, RenderOptions& options) {
    CLI::App& app = *parent.add_subcommand("render", "Pass audio or MIDI files through plugins");
    app.add_option("files-and-chain", options.words, "The input files, then the chain")
        ->required()
        ->default_str("");
    app.add_option("-o,--output", options.output, "A file, or a folder for several")->required();
    app.add_option("--preset", options.preset, "A preset, for each plugin that has one so named");
    app.add_flag("-f,--force", options.force, "Replace outputs that exist");
    app.add_option("--format", options.format,
                   "For a folder: wav (default), flac, aiff, caf, w64, ogg");
    app.add_option("--bits", options.bits, "Default: float where the format has it")
        ->check(CLI::IsMember({"16", "24", "float"}));
    app.add_option("--tail", options.longest_tail_seconds, "The longest tail to keep, in seconds")
        ->check(between(0, 3600));
    app.add_option("--rate", options.midi_rate, "For MIDI files: the sample rate in Hz")
        ->check(between(8000, 768000))
        ->default_str(std::to_string(default_midi_rate));
    app.add_option("--block", options.block, "Frames in each call of a plugin")
        ->check(between(1, 8192));
    app.add_option("--batch", options.batch, "The most files in progress at once")
        ->check(between(1, 256));
    add_device(app);
    app.footer(std::string(chain_help) +
               "  heddle render in.flac -o out.wav strip:hp_on=on,gain=-3 reverb:mix=20\n"
               "  heddle render takes/*.wav -o rendered/ strip:comp_on=on\n"
               "  heddle render tune.mid -o out.wav ladder reverb:mix=20");
    return app;
}

CLI::App& add_bench(CLI::App& parent, BenchOptions& options) {
    CLI::App& app = *parent.add_subcommand("bench", "Time many plugins at the pace of a real host");
    app.add_option("counts-and-chains", options.words, "Chains, each after its number of copies")
        ->required()
        ->default_str("");
    add_pace(app, options.rate, options.period);
    app.add_option("--threads", options.threads, "Host threads; default: all cores but two")
        ->check(between(1, 1024))
        ->default_str("");
    app.add_option("--seconds", options.seconds, "Time to measure")->check(between(0.001, 3600));
    app.add_option("--warm-up", options.warm_up_seconds, "Seconds to play first")
        ->check(between(0, 3600));
    app.add_flag("--vary", options.vary, "Give each copy settings of its own");
    app.add_option("--automate", options.automate, "The fraction of copies whose controls move")
        ->check(between(0, 1));
    app.add_option("--controls", options.controls, "Vary and move only these: SYMBOL,...")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->default_str("");
    app.add_option("--notes", options.notes, "MIDI notes held on each instrument")
        ->check(between(0, 128));
    app.add_flag("--find", options.find, "Scale the counts to the most that hold");
    app.add_flag("--json", options.json, "Print the result as JSON");
    add_device(app);
    app.footer(std::string(chain_help) +
               "  heddle bench 2048 strip:comp_on=on 512 bank:filters=4096 512 reverb\n"
               "  heddle bench --find strip reverb");
    return app;
}

CLI::App& add_doctor(CLI::App& parent, DoctorOptions& options) {
    CLI::App& app = *parent.add_subcommand("doctor", "Check the installation and the device");
    add_pace(app, options.rate, options.period);
    add_device(app);
    app.add_option_function<std::string>(
           "--periods",
           [](const std::string& periods) { setenv("HEDDLE_PERIODS", periods.c_str(), 1); },
           "The latency of each plugin, in periods")
        ->check(CLI::Validator(
            [](std::string& text) { return text == "auto" ? "" : between(1, 16)(text); },
            "auto, or 1 to 16"));
    app.add_flag("--save", options.save, "Keep this device and latency for all hosts");
    return app;
}

int serve(std::vector<std::string> words) {
    words.insert(words.begin(),
                 std::filesystem::read_symlink("/proc/self/exe").string() + "-serve");
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    execv(arguments[0], arguments.data());
    fail("cannot run {}: {}. It is built only where JACK's headers are installed", words[0],
         std::strerror(errno));
}

int run(int argc, char** argv) {
    CLI::App app("Renders, times and checks Heddle's plugins, and any other LV2 plugin.", "heddle");
    app.set_version_flag("--version", "heddle " HEDDLE_VERSION);
    app.option_defaults()->always_capture_default();
    app.require_subcommand(0, 1);
    app.failure_message([](const CLI::App*, const CLI::Error& error) {
        return std::format("heddle: {}; see --help\n", error.what());
    });
    add_device(app);

    RenderOptions render_options;
    const CLI::App& render_app = add_render(app, render_options);

    BenchOptions bench_options;
    const CLI::App& bench_app = add_bench(app, bench_options);

    DoctorOptions doctor_options;
    const CLI::App& doctor_app = add_doctor(app, doctor_options);

    FitOptions fit_options;
    CLI::App& fit_app =
        *app.add_subcommand("fit", "Write a bank table that rings like a recording");
    fit_app.add_option("recording", fit_options.recording, "An audio file")->required();
    fit_app.add_option("table", fit_options.table, "The CSV file to write")->required();
    fit_app.add_flag("-f,--force", fit_options.force, "Replace the table if it exists");

    CLI::App& serve_app = *app.add_subcommand("serve", "Host many chains in one JACK client");
    serve_app.prefix_command()->set_help_flag();

    bool all_makers = false;
    CLI::App& list_app = *app.add_subcommand("list", "List Heddle's plugins");
    list_app.add_flag("-a,--all", all_makers, "List every installed LV2 plugin");

    std::string plugin_name;
    CLI::App& info_app = *app.add_subcommand("info", "Show a plugin's controls and presets");
    info_app.add_option("plugin", plugin_name, "Its name or URI")->required();

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? EXIT_SUCCESS : usage_error;
    }
    if (app.get_subcommands().empty()) {
        std::cerr << app.help();
        return usage_error;
    }
    return render_app   ? render(render_options)
           : bench_app  ? bench(bench_options)
           : doctor_app ? doctor(doctor_options)
           : serve_app  ? serve(serve_app.remaining())
           : fit_app    ? fit(fit_options)
           : list_app   ? list(all_makers)
                        : info(plugin_name);
}

}  // namespace
}  // namespace heddle::command

int main(int argc, char** argv) {
    try {
        const int status = heddle::command::run(argc, argv);
        // Reports go to cout, because GCC 16's print() to a FILE can abort on a failed write.
        if (!std::cout.flush() || std::ferror(stdout) != 0) {
            heddle::command::fail("cannot write the report: {}", std::strerror(errno));
        }
        return status;
    } catch (const std::exception& error) {
        heddle::command::report_error(error.what());
        return EXIT_FAILURE;
    }
}
