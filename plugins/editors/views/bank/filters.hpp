// The bank's filters, read back from the coefficients that it plays.
#pragma once

#include <string>
#include <vector>

#include "plugins/editors/model/remote.hpp"

namespace heddle::bank {

struct ShownFilter {
    double hertz, level_db, decay_seconds;
};

// The model at the pitch control, with the strongest at 0 dB.
std::vector<ShownFilter> model_filters(editor::Remote& remote);
// Throws FileError.
std::vector<ShownFilter> file_filters(const std::string& path, double rate);

}  // namespace heddle::bank
