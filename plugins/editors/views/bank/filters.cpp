#include "plugins/editors/views/bank/filters.hpp"

#include <cstring>

#include "common/bank/design.hpp"
#include "common/bank/network.hpp"
#include "common/plugin/file.hpp"
#include "plugins/editors/displays/design_bench.hpp"

namespace heddle::bank {

PrepareFile prepare_file;

namespace {

// What a picture needs of a network::Stage.
struct Recurrence {
    double stiffness, friction, direct, from_speed, from_place;
};

// The level is the gain at the filter's own frequency.
void add_stage(std::vector<ShownFilter>& filters, const Recurrence& stage, double scale,
               double rate) {
    const bool plain_gain = stage.stiffness == 1 && stage.friction == 1;
    if (plain_gain || stage.stiffness <= 0 || scale == 0) {
        return;
    }
    const double angle =
        2 * std::atan(std::sqrt(stage.stiffness / (4 - stage.stiffness - 2 * stage.friction)));
    const std::complex<double> z = std::polar(1.0, angle);
    const std::complex<double> sum = z / (z - 1.0);
    const double gain =
        std::abs(stage.direct + (stage.from_speed + stage.from_place * sum) /
                                    (z - 1.0 + stage.friction + stage.stiffness * sum));
    filters.push_back({angle * rate / (2 * pi), 20 * std::log10(std::max(gain * scale, 1e-20)),
                       -6 / std::log10(std::abs(1 - stage.friction)) / rate});
}

}  // namespace

std::vector<ShownFilter> model_filters(editor::Remote& remote) {
    const editor::DesignBench bench(remote);
    const Context& context = bench.context;
    const int count = context.controls.whole(control::filters);
    Voices voices{};
    voices.update(context, Keys{});
    std::vector<ShownFilter> filters;
    for (int group = 0; group * lane_count < count; ++group) {
        const Targets targets = design({context, voices.model}, seat(voices, count, group));
        for (int lane = 0; lane < lane_count; ++lane) {
            add_stage(filters, {targets.stiffness[lane], 1.0 - targets.kept[lane], 0, 1, 0},
                      std::abs(targets.gain[lane]), context.rate);
        }
    }
    if (!filters.empty()) {
        const double strongest = std::ranges::max(filters, {}, &ShownFilter::level_db).level_db;
        for (ShownFilter& filter : filters) {
            filter.level_db -= strongest;
        }
    }
    return filters;
}

std::vector<ShownFilter> file_filters(const std::string& path, double rate) {
    const std::vector<std::byte> data = prepare_file({{path}, {}, rate}).data;
    std::vector<ShownFilter> filters;
    network::Pack pack;
    for (std::size_t at = sizeof(network::Header); at + sizeof pack <= data.size();
         at += sizeof pack) {
        std::memcpy(&pack, data.data() + at, sizeof pack);
        for (const auto& row : pack.stages) {
            for (int lane = 0; lane < lane_count; ++lane) {
                const double heard = max(abs(row.to_left[lane]), abs(row.to_right[lane]));
                add_stage(filters,
                          {row.stiffness[lane], row.friction[lane], row.direct[lane],
                           row.from_speed[lane], row.from_place[lane]},
                          heard > 0 ? heard : 1, rate);
            }
        }
    }
    return filters;
}

}  // namespace heddle::bank
