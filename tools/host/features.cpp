#include "tools/host/features.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include <lv2/atom/atom.h>
#include <lv2/buf-size/buf-size.h>
#include <lv2/parameters/parameters.h>
#include <lv2/state/state.h>

namespace heddle::host {

Features::Features(UridMap& urids, const Options& options, LV2_Worker_Schedule* schedule)
    : urids_(urids), sink_(options.log), rate_(options.rate) {
    log_feature_.handle = this;
    log_feature_.vprintf = [](void* self, LV2_URID type, const char* format, va_list arguments) {
        return static_cast<Features*>(self)->log(type, format, arguments);
    };
    log_feature_.printf = log_printf;

    const auto state = [&](const char* key, const char* type, const auto& value) {
        options_.push_back(
            {LV2_OPTIONS_INSTANCE, 0, urids.map(key), sizeof value, urids.map(type), &value});
    };
    state(LV2_PARAMETERS__sampleRate, LV2_ATOM__Float, rate_);
    if (options.period) {
        nominal_block_ = *options.period;
        state(LV2_BUF_SIZE__nominalBlockLength, LV2_ATOM__Int, nominal_block_);
    }
    const auto max_block = options.max_block ? options.max_block : options.period;
    if (max_block) {
        max_block_ = *max_block;
        state(LV2_BUF_SIZE__minBlockLength, LV2_ATOM__Int, min_block_);
        state(LV2_BUF_SIZE__maxBlockLength, LV2_ATOM__Int, max_block_);
    }
    options_.push_back({});

    if (!options.no_features) {
        features_ = {{LV2_URID__map, &urids.map_feature},
                     {LV2_URID__unmap, &urids.unmap_feature},
                     {LV2_LOG__log, &log_feature_},
                     {LV2_OPTIONS__options, options_.data()},
                     {LV2_STATE__loadDefaultState, nullptr}};
        if (max_block) {
            features_.push_back({LV2_BUF_SIZE__boundedBlockLength, nullptr});
        }
        if (options.worker != WorkerMode::none) {
            features_.push_back({LV2_WORKER__schedule, schedule});
        }
    }
    for (const LV2_Feature& feature : features_) {
        pointers_.push_back(&feature);
    }
    pointers_.push_back(nullptr);
}

const LV2_Feature* Features::find(std::string_view uri) const {
    const auto found = std::ranges::find(features_, uri, &LV2_Feature::URI);
    return found == features_.end() ? nullptr : &*found;
}

bool Features::offers(std::string_view uri) const {
    // These need no data from us: lilv maps paths, and the caller chooses the buffers.
    for (const char* implied : {LV2_CORE__inPlaceBroken, LV2_CORE__hardRTCapable, LV2_CORE__isLive,
                                LV2_STATE__mapPath, LV2_STATE__freePath}) {
        if (uri == implied) {
            return true;
        }
    }
    return find(uri) != nullptr;
}

// NOLINTNEXTLINE(modernize-avoid-variadic-functions): LV2's log is a printf
int Features::log_printf(void* self, LV2_URID type, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = static_cast<Features*>(self)->log(type, format, arguments);
    va_end(arguments);
    return length;
}

int Features::log(LV2_URID type, const char* format, va_list arguments) {
    char* text = nullptr;
    const int length = vasprintf(&text, format, arguments);
    if (length < 0) {
        return length;
    }
    const std::unique_ptr<char, decltype(&std::free)> owner(text, std::free);
    std::string_view message(text, length);
    if (message.ends_with('\n')) {
        message.remove_suffix(1);
    }
    const LogLevel level = type == urids_.map(LV2_LOG__Error)     ? LogLevel::error
                           : type == urids_.map(LV2_LOG__Warning) ? LogLevel::warning
                           : type == urids_.map(LV2_LOG__Note)    ? LogLevel::note
                                                                  : LogLevel::trace;
    const std::scoped_lock lock(log_mutex_);
    if (instantiating_ && level == LogLevel::error) {
        held_errors_.append(held_errors_.empty() ? "" : " ").append(message);
    } else if (sink_) {
        sink_(level, message);
    }
    return length;
}

std::string Features::end_instantiation(bool succeeded) {
    const std::scoped_lock lock(log_mutex_);
    instantiating_ = false;
    if (succeeded && sink_ && !held_errors_.empty()) {
        sink_(LogLevel::error, held_errors_);
    }
    return held_errors_;
}

}  // namespace heddle::host
