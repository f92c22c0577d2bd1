// Lets a display call a processor's own design code with the controls as they stand.
#pragma once

#include <complex>

#include "common/dsp/svf.hpp"
#include "common/plugin/processor.hpp"
#include "plugins/editors/model/remote.hpp"

namespace heddle::editor {

class DesignBench {
public:
    explicit DesignBench(Remote& remote) : context{controls_, remote.rate(), 0, nullptr, work_} {
        const std::size_t count = remote.plugin.parameters.size();
        for (std::size_t index = 0; index < count; ++index) {
            const Control control = control_at(index);
            controls_.aim(
                1, [&](int) { return Controls::Aim{control, remote[control].value(), 1, false}; });
        }
        controls_.step(control_at(count).slot, true);
    }

private:
    Controls controls_{};
    Workspace work_{};

public:
    const Context context;
};

// Above Nyquist, the response of a section stays as it is there.
inline double response_db(std::span<const svf::Design> cascade, double hz, double rate) {
    const double warped = std::tan(pi * std::min(hz / rate, 0.4999));
    double power = 1;
    for (const svf::Design& design : cascade) {
        const std::complex<double> s(0, warped / design.warped);
        const std::complex<double> poles = s * s + design.damping * s + 1.0;
        power *= std::norm(design.mix.input * poles + design.mix.band * s + design.mix.low) /
                 std::norm(poles);
    }
    return 10 * std::log10(power);
}

}  // namespace heddle::editor
