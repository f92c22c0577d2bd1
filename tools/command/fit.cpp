// The installed bank does the fitting, so the table is always the one that it would play.
#include "tools/command/fit.hpp"

#include <dlfcn.h>
#include <lv2/core/lv2.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "common/bank/fit/extension.hpp"
#include "tools/command/messages.hpp"
#include "tools/command/render/interruption.hpp"
#include "tools/command/render/pending_file.hpp"
#include "tools/command/text.hpp"
#include "tools/host/world.hpp"

namespace heddle::command {
namespace {

namespace fs = std::filesystem;

const bank::FitExtension& find_extension() {
    host::World world;
    const host::Plugin& plugin = world.find("bank");
    void* library = dlopen((fs::path(plugin.bundle) / "heddle.so").c_str(), RTLD_NOW);
    void* entry = library != nullptr ? dlsym(library, "lv2_descriptor") : nullptr;
    if (entry == nullptr) {
        fail("cannot load the bank: {}", dlerror());
    }
    const auto descriptor_at = reinterpret_cast<LV2_Descriptor_Function>(entry);
    for (uint32_t index = 0; const LV2_Descriptor* descriptor = descriptor_at(index); ++index) {
        if (const void* extension = descriptor->extension_data(bank::fit_extension_uri)) {
            return *static_cast<const bank::FitExtension*>(extension);
        }
    }
    fail("the bank in {} cannot fit recordings: install it again", plugin.bundle);
}

std::string table_for(const std::string& recording) {
    struct Result {
        bool fitted = false;
        std::string text;
    } result;
    find_extension().fit(recording.c_str(), &result, [](void* to, bool fitted, const char* text) {
        *static_cast<Result*>(to) = {fitted, text};
    });
    if (!result.fitted) {
        fail("cannot fit {}: {}", recording, result.text);
    }
    return result.text;
}

void check_destination(const FitOptions& options) {
    if (!fs::exists(options.table)) {
        return;
    }
    if (fs::exists(options.recording) && fs::equivalent(options.table, options.recording)) {
        fail("{} is the recording: give the table another name", options.table);
    }
    if (!fs::is_regular_file(options.table)) {
        fail("{} is not a file", options.table);
    }
    // `heddle fit -f *.wav` must not turn the second recording into a table.
    if (lower_case(fs::path(options.table).extension().string()) != ".csv") {
        fail("{} exists, and only a .csv file is replaced", options.table);
    }
    if (!options.force) {
        fail("{} exists: pass --force to replace it", options.table);
    }
}

}  // namespace

int fit(const FitOptions& options) {
    check_destination(options);
    const std::string table = table_for(options.recording);
    const Interruption interruption;
    PendingFile file(fs::weakly_canonical(options.table), options.force);
    for (std::string_view rest = table; !rest.empty();) {
        const ssize_t written = write(file.descriptor(), rest.data(), rest.size());
        if (written < 0) {
            fail("cannot write {}: {}", options.table, std::strerror(errno));
        }
        rest.remove_prefix(written);
    }
    file.commit();
    note(std::format("wrote {} resonators to {}", std::ranges::count(table, '\n') - 1,
                     options.table));
    return EXIT_SUCCESS;
}

}  // namespace heddle::command
