// The editors' library in a bare host, which has no toolkit and no file chooser.
#include <dlfcn.h>
#include <lv2/atom/atom.h>
#include <lv2/options/options.h>
#include <malloc.h>
#include <format>

#include "common/plugin/ports.hpp"
#include "tests/editors/desktop.hpp"
#include "tests/editors/studio.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace heddle::test {
namespace {

using namespace desktop;

class BareHost {
public:
    explicit BareHost(const editor::Kind& kind, float scale = 1) {
        const std::string bundle = std::getenv("HEDDLE_BUNDLE");
        library_ = dlopen((bundle + "/editors.so").c_str(), RTLD_NOW);
        descriptor_ = reinterpret_cast<LV2UI_DescriptorFunction>(
            dlsym(library_, "lv2ui_descriptor"))(&kind - editor::kinds().data());
        LV2_Options_Option options[2] = {{LV2_OPTIONS_INSTANCE, 0, world().map(LV2_UI__scaleFactor),
                                          sizeof scale, world().map(LV2_ATOM__Float), &scale}};
        const LV2_Feature map{LV2_URID__map, &map_};
        const LV2_Feature given{LV2_OPTIONS__options, options};
        // NOLINTNEXTLINE(performance-no-int-to-ptr): LV2 passes an X window as a pointer
        const LV2_Feature inside{LV2_UI__parent, reinterpret_cast<void*>(parent)};
        const LV2_Feature* features[] = {&map, &given, &inside, nullptr};
        LV2UI_Widget widget = nullptr;
        handle = descriptor_->instantiate(descriptor_, uri_of(kind.plugin.slug).c_str(),
                                          bundle.c_str(), write, this, &widget, features);
        window = reinterpret_cast<Window>(widget);
    }
    ~BareHost() {
        if (handle != nullptr) {
            descriptor_->cleanup(handle);
        }
        dlclose(library_);
        destroy(parent);
    }
    BareHost(const BareHost&) = delete;
    BareHost& operator=(const BareHost&) = delete;

    bool idles_until(const std::function<bool()>& condition) const {
        const auto* interface = static_cast<const LV2UI_Idle_Interface*>(
            descriptor_->extension_data(LV2_UI__idleInterface));
        return eventually([&] { return interface->idle(handle) == 0 && condition(); });
    }
    bool shows(Studio& studio) const {
        const editor::Size size = size_of(window);
        return idles_until([&] {
            return alike(pixels_of(window), studio.pixels(), size.width,
                         {0, 0, size.width, size.height});
        });
    }

    const Window parent = new_window();
    LV2UI_Handle handle;
    Window window;
    float last_value = NAN;
    std::string messages;

private:
    static void write(LV2UI_Controller controller, uint32_t /*port*/, uint32_t size,
                      uint32_t format, const void* data) {
        BareHost& host = *static_cast<BareHost*>(controller);
        if (format == 0) {
            host.last_value = *static_cast<const float*>(data);
        } else {
            host.messages.append(static_cast<const char*>(data), size);
        }
    }

    LV2_URID_Map map_{nullptr, [](void*, const char* uri) { return world().map(uri); }};
    void* library_;
    const LV2UI_Descriptor* descriptor_;
};

bool has_focus(Window window) {
    return xdotool("getwindowfocus -f") == std::format("{}\n", window);
}

long entries_in(const char* folder) {
    return std::distance(std::filesystem::directory_iterator(folder), {});
}

}  // namespace

TEST_CASE("Opening and closing a hundred times leaks nothing", "[.desktop]") {
    const auto open_and_close = [](std::size_t times) {
        for (std::size_t count = 0; count < times; ++count) {
            const BareHost host(editor::kinds()[count % editor::kinds().size()]);
            REQUIRE(host.handle != nullptr);
            REQUIRE(host.idles_until([&] { return pixels_of(host.window)[0] != 0; }));
        }
        return static_cast<long>(mallinfo2().uordblks + mallinfo2().hblkhd);
    };
    const long bytes = open_and_close(3 * editor::kinds().size());  // Cairo fills its caches
    const long files = entries_in("/proc/self/fd");
    const long threads = entries_in("/proc/self/task");
    // Cairo 1.16 itself keeps 32 bytes for each connection to X, and malloc adds 16.
    CHECK(open_and_close(100) - bytes < 100 * 80);
    CHECK(entries_in("/proc/self/fd") == files);
    CHECK(entries_in("/proc/self/task") <= threads);
}

TEST_CASE("An editor follows the host's scale factor and its window's size", "[.desktop]") {
    const editor::Kind& kind = kind_of("strip");
    Studio large(kind, 2);
    Studio small(kind, 1);
    const editor::Size natural = small.editor->natural_size();
    BareHost host(kind, 2);
    point_at(host.parent, {2690, 1690});
    CHECK(size_of(host.window).width == 2 * natural.width);
    CHECK(host.shows(large));

    const editor::Point knob = small.widget("trim").area.centre();
    point_at(host.window, {2 * knob.x, 2 * knob.y});
    xdotool("click 4");
    CHECK(host.idles_until([&] { return host.last_value == Approx(1); }));
    // On a busy machine, two clicks may come too far apart.
    CHECK(host.idles_until([&] {
        xdotool("click --repeat 2 --delay 20 1");
        return host.last_value == 0;
    }));
    point_at(host.window, {2 * knob.x + 20, 2 * knob.y});  // too far for another double click
    xdotool("keydown shift mousedown 1 mousemove_relative -- 0 -100 mouseup 1 keyup shift");
    CHECK(host.idles_until([&] { return host.last_value == Approx(1.2); }));

    point_at(host.window, {1, 1});
    xdotool(std::format("windowsize --sync {} {} {}", host.window, natural.width, natural.height));
    small.editor->remote["trim"].set(host.last_value);
    small.paint();
    CHECK(host.shows(small));
}

TEST_CASE("Typing borrows the keyboard and gives it back", "[.desktop]") {
    BareHost host(kind_of("strip"));
    xdotool(std::format("windowfocus {}", host.parent));
    point_at(host.window, Studio("strip").widget("trim").area.centre());
    xdotool("click 3");
    REQUIRE(host.idles_until([&] { return has_focus(host.window); }));
    xdotool("key minus 7 comma 9 BackSpace 5 d B Return");
    CHECK(host.idles_until([&] { return host.last_value == -7.5F && has_focus(host.parent); }));
}

TEST_CASE("An open menu has the keyboard until Escape closes it", "[.desktop]") {
    BareHost host(kind_of("strip"));
    xdotool(std::format("windowfocus {}", host.parent));
    point_at(host.window, Studio("strip").widget("order").area.centre());
    xdotool("click 1");
    REQUIRE(host.idles_until([&] { return has_focus(host.window); }));
    xdotool("key Escape");
    CHECK(host.idles_until([&] { return has_focus(host.parent); }));
    CHECK(std::isnan(host.last_value));
}

TEST_CASE("Where the host has no file chooser, the editor opens its own", "[.desktop]") {
    for (const editor::Kind& kind : editor::kinds()) {
        if (kind.plugin.files.empty()) {
            continue;
        }
        const TemporaryFolder folder;
        const std::string path = folder.write("take.wav", "");
        const ScopedVariable home("HOME", folder / "");
        const std::string search = std::format("--name '{}'", kind.plugin.files[0].name);
        BareHost host(kind);
        point_at(host.window, button(Studio(kind).desk().root(), "Open…")->area.centre());
        xdotool("click 1");
        REQUIRE(host.idles_until([&] { return find(search) != 0; }));
        xdotool(std::format("windowfocus --sync {} key t Return", find(search)));
        CHECK(host.idles_until([&] { return host.messages.contains(path); }));
    }
}

TEST_CASE("With no display, an editor is refused and the host lives", "[.desktop]") {
    destroy(new_window());  // the test's own connection comes first
    const ScopedVariable display("DISPLAY", "");
    CHECK(BareHost(editor::kinds().front()).handle == nullptr);
}

}  // namespace heddle::test
