#include "tools/command/bench/report.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

#include "tools/command/text.hpp"
#include "tools/command/timing.hpp"

namespace heddle::command {
namespace {

constexpr std::pair<const char*, double> percentiles[] = {
    {"p50", 50}, {"p90", 90}, {"p99", 99}, {"p99.9", 99.9}, {"max", 100}};

void print_row(std::string_view heading, std::string_view text) {
    std::println(std::cout, "{:<10}{}", heading, text);
}

void print_times(std::string_view heading, const std::vector<double>& sorted) {
    std::string text;
    for (const auto& [name, percent] : percentiles) {
        append_item(text, std::format("{} {:.0f}", name, percentile(sorted, percent)));
    }
    print_row(heading, text + " us");
}

}  // namespace

void print_report(const Measurement& result, const BenchOptions& options) {
    for (const Measurement::OfGroup& group : result.groups) {
        print_row("Load",
                  std::format("{} x {}: {:.2f} us each in run(), latency {}", group.copies,
                              group.label, group.run_time, counted(group.latency, "frame")));
    }
    print_row("Host", std::format("{} of {} frames at {} Hz ({:.0f} us), {}",
                                  counted(result.cycles.size(), "period"), options.period,
                                  decimal(options.rate), options.period_microseconds(),
                                  counted(result.threads, "thread")));
    print_row("Device", describe(result.devices));
    print_times("Cycle", result.cycles);
    if (!result.kernel_times.empty()) {
        print_times("Kernel", result.kernel_times);
        print_times("Result", result.round_trips);
        print_row("Memory", std::format("{:.0f} MiB on the GPU", result.gpu_mebibytes));
    }
    print_row("run()", std::format("{:.2f} us an instance and period, over {}", result.run_time,
                                   counted(result.instances, "instance")));
    print_row("CPU", std::format("{:.2f} us with the plugins' own threads", result.cpu_time));
    print_row("Late",
              std::format("{}; {} waited for a result", counted(result.late_periods, "period"),
                          counted(result.waits, "run")));
    if (result.launches_per_period) {
        print_row("Launches", std::format("{:.2f} a period", *result.launches_per_period));
    }
    print_row("Holds",
              result.holds ? "yes: p99 is under the period" : "no: p99 is over the period");
}

void print_json(const Measurement& result, const BenchOptions& options) {
    using Json = nlohmann::ordered_json;
    Json report;
    report["rate"] = options.rate;
    report["period"] = options.period;
    report["period_us"] = options.period_microseconds();
    report["periods"] = result.cycles.size();
    report["threads"] = result.threads;
    for (const Device device : result.devices) {
        report["devices"].push_back(device_name(device));
    }
    for (const Measurement::OfGroup& group : result.groups) {
        report["chains"].push_back({{"chain", group.label},
                                    {"count", group.copies},
                                    {"run_us", group.run_time},
                                    {"latency", group.latency}});
    }
    report["instances"] = result.instances;
    for (const auto& [name, percent] : percentiles) {
        report["cycle_us"][name] = percentile(result.cycles, percent);
        if (!result.kernel_times.empty()) {
            report["kernel_us"][name] = percentile(result.kernel_times, percent);
            report["round_trip_us"][name] = percentile(result.round_trips, percent);
        }
    }
    report["gpu_mebibytes"] = result.gpu_mebibytes;
    report["run_us"] = result.run_time;
    report["cpu_us"] = result.cpu_time;
    report["late_periods"] = result.late_periods;
    report["waits"] = result.waits;
    report["launches_per_period"] =
        result.launches_per_period ? Json(*result.launches_per_period) : Json();
    report["holds"] = result.holds;
    // A path in a chain need not be UTF-8.
    std::println(std::cout, "{}", report.dump(2, ' ', false, Json::error_handler_t::replace));
}

}  // namespace heddle::command
