#pragma once

#include <string>
#include <vector>

#include "tools/command/chain.hpp"
#include "tools/command/render/render.hpp"
#include "tools/command/render/sound_writer.hpp"

namespace heddle::command {

struct Task {
    std::string input;
    Output output;
};

struct Plan {
    Chain chain;
    std::vector<Task> tasks;
    double latest_echo_seconds = 0;  // that the chain's impulse responses could give
};

// Throws, before anything is written, if an output would harm an input or another output.
Plan plan_render(host::World& world, const RenderOptions& options);

}  // namespace heddle::command
