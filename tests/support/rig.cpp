#include "tests/support/rig.hpp"

#include <algorithm>
#include <cstdlib>
#include <thread>

namespace heddle::test {
namespace {

constexpr uint32_t usual_period = 128;
constexpr int status_loading = 1;

host::Options logging_to(host::Options options, host::LogSink sink) {
    options.log = std::move(sink);
    return options;
}

// Or each test would spend a quarter of a second on making a CUDA context.
void keep_gpu_open() {
    if (const char* device = std::getenv("HEDDLE_DEVICE");
        device != nullptr && device == std::string("cuda")) {
        [[maybe_unused]] static const auto* const keeper =
            new host::Instance(world().find(plugin_names().at(0)));
    }
}

}  // namespace

host::World& world() {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.StringChecker): main() sets it.
    static host::World built({std::getenv("HEDDLE_BUNDLE")});
    return built;
}

std::vector<std::string> plugin_names() {
    std::vector<std::string> names;
    for (const std::string& uri : world().uris()) {
        names.push_back(uri.substr(host::heddle_prefix.size()));
    }
    return names;
}

ScopedVariable::ScopedVariable(std::string name, const std::string& value)
    : name_(std::move(name)) {
    if (const char* before = std::getenv(name_.c_str())) {
        before_ = before;
    }
    setenv(name_.c_str(), value.c_str(), 1);
}

ScopedVariable::~ScopedVariable() {
    before_ ? setenv(name_.c_str(), before_->c_str(), 1) : unsetenv(name_.c_str());
}

Rig::Rig(const std::string& name, const Values& values, double rate)
    : Rig(name, values, host::Options{.rate = rate, .period = usual_period}) {}

Rig::Rig(const std::string& name, const Values& values, const host::Options& options)
    : Rig(world().find(name), values, options) {}

Rig::Rig(const host::Plugin& plugin, const Values& values, const host::Options& options)
    : instance(plugin, logging_to(options,
                                  [this](host::LogLevel, std::string_view line) {
                                      const std::scoped_lock lock(log_mutex_);
                                      log_.append(line).append("\n");
                                  })),
      next_block([period = options.period.value_or(usual_period)] { return period; }) {
    keep_gpu_open();
    for (const auto& [symbol, value] : values) {
        instance.set(symbol, value);
    }
}

std::string Rig::log() const {
    const std::scoped_lock lock(log_mutex_);
    return log_;
}

int Rig::load(const std::filesystem::path& file, const std::string& parameter) {
    instance.send_path(std::string(host::heddle_prefix) + parameter, file);
    do {
        run(silence(1, usual_period));
        std::this_thread::yield();
    } while (instance.get("status") == status_loading);
    reset();
    return instance.get("status");
}

Audio Rig::run(const Audio& input, const std::vector<Change>& changes) {
    const host::Plugin& plugin = instance.plugin();
    const std::size_t frames = input.at(0).size();
    const std::size_t inputs = plugin.audio_inputs.size();
    const auto source = [&](std::size_t channel) -> const Channel& {
        return input[std::min(channel, input.size() - 1)];
    };
    Audio output;
    for (std::size_t channel = 0; channel < plugin.audio_outputs.size(); ++channel) {
        output.push_back(in_place ? source(channel) : Channel(frames, NAN));
    }
    auto change = changes.begin();
    for (std::size_t at = 0; at < frames;) {
        for (; change != changes.end() && change->frame <= at; ++change) {
            instance.set(change->symbol, change->value);
        }
        const std::size_t stop = change == changes.end() ? frames : std::min(change->frame, frames);
        const uint32_t block = std::min<std::size_t>(next_block(), stop - at);
        for (std::size_t channel = 0; channel < inputs; ++channel) {
            instance.connect_input(channel,
                                   (in_place ? output[channel] : source(channel)).data() + at);
        }
        for (std::size_t key = 0; key < plugin.side_chain_inputs.size(); ++key) {
            instance.connect_side_chain(
                key, input.size() > inputs ? source(inputs + key).data() + at : nullptr);
        }
        for (std::size_t channel = 0; channel < output.size(); ++channel) {
            instance.connect_output(channel, output[channel].data() + at);
        }
        instance.run(block);
        at += block;
    }
    return output;
}

Audio Rig::render(const Audio& input, const std::vector<Change>& changes) {
    Audio output = run(input, changes);
    const std::size_t latency = instance.latency();
    append(output, run(silence(input.size(), latency)));
    return slice(output, latency, input[0].size());
}

}  // namespace heddle::test
