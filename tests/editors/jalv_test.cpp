// Every editor in jalv.gtk3. A Studio beside it tells where things are and how they should look.
#include <unistd.h>

#include <csignal>
#include <format>

#include "common/plugin/ports.hpp"
#include "plugins/editors/kit/knob.hpp"
#include "plugins/editors/kit/text.hpp"
#include "tests/editors/desktop.hpp"
#include "tests/editors/studio.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace heddle::test {
namespace {

using namespace desktop;

class Jalv {
public:
    Jalv(const Description& plugin, const std::string& log) {
        require_own();
        const std::filesystem::path bundle = std::getenv("HEDDLE_BUNDLE");
        const ScopedVariable path("LV2_PATH", bundle.parent_path());
        const ScopedVariable device("HEDDLE_DEVICE", "threads");
        process_ = start_program({"jalv.gtk3", uri_of(plugin.slug)}, log, STDIN_FILENO);
    }
    ~Jalv() {
        kill(process_, SIGTERM);
        wait_for_program(process_);
    }
    Jalv(const Jalv&) = delete;
    Jalv& operator=(const Jalv&) = delete;

    bool opens() {
        return eventually([&] { return (window = find("--class DGL")) != 0; });
    }

    bool shows(Studio& studio, const editor::Rect& area) const {
        point_at(window, {1, 1});
        studio.desk().move({{1, 1}});
        studio.idle();
        return eventually([&] {
            return alike(pixels_of(window), studio.pixels(), studio.editor->natural_size().width,
                         area);
        });
    }

    static void use_menu(double x, const std::string& keys) {
        const std::string closed = find_all("--class jalv");
        point_at(find("--name ^Heddle"), {x, 12});
        // GTK would close the menu if the button came up late.
        xdotool("mousedown 1");
        REQUIRE(eventually([&] { return find_all("--class jalv") != closed; }));
        xdotool("key " + keys + " Return mouseup 1");
    }

    static void answer_dialog(const std::string& title, const std::string& path) {
        Window dialog = 0;
        REQUIRE(eventually([&] { return (dialog = find("--name '" + title + "'")) != 0; }));
        xdotool(std::format("windowfocus --sync {} key ctrl+l", dialog));
        // GTK drops keys until it has shown the field, and may complete a path while it is typed.
        REQUIRE(eventually([&] {
            xdotool(std::format("key ctrl+a type --delay 0 '{}'", path));
            xdotool("key ctrl+a");
            return selected_text() == path;
        }));
        REQUIRE(eventually([&] {
            xdotool("key Return sleep 0.2");
            return find("--name '" + title + "'") == 0;
        }));
    }

    // The host's own account of its ports.
    static void save_into(Rig& rig, const TemporaryFolder& folder) {
        use_menu(20, "Down");
        answer_dialog("Save State", folder / "state");
        REQUIRE(eventually([&] { return std::filesystem::exists(folder / "state/manifest.ttl"); }));
        rig.instance.restore_state(folder / "state");
    }

    Window window = 0;

private:
    pid_t process_ = 0;
};

const editor::Widget& first_knob(Studio& studio) {
    for (const Parameter& parameter : studio.editor->remote.plugin.parameters) {
        const editor::Widget& widget = studio.widget(parameter.symbol);
        if (dynamic_cast<const editor::Knob*>(&widget) != nullptr &&
            widget.control()->position() < 0.9) {
            return widget;
        }
    }
    throw std::logic_error("the plugin has no knob");
}

editor::Rect latency_figure(Studio& studio) {
    const std::vector<editor::Widget*> widgets = widgets_in(studio.desk().root());
    const auto name = std::ranges::find_if(widgets, [](const editor::Widget* widget) {
        const auto* label = dynamic_cast<const editor::Label*>(widget);
        return label != nullptr && label->words() == "Latency";
    });
    return name[1]->area;
}

}  // namespace

TEST_CASE("In jalv each editor opens, takes a drag and a file, and follows the host",
          "[.desktop]") {
    const editor::Kind& kind =
        editor::kinds()[GENERATE(range<std::size_t>(0, editor::kinds().size()))];
    CAPTURE(kind.plugin.slug);
    const TemporaryFolder folder;
    Jalv jalv(kind.plugin, folder / "jalv.log");
    Studio studio(kind);
    const editor::Widget& knob = first_knob(studio);
    REQUIRE(jalv.opens());
    REQUIRE(jalv.shows(studio, knob.area));

    const editor::Point grip{std::floor(knob.area.centre().x), std::floor(knob.area.centre().y)};
    point_at(jalv.window, grip);
    xdotool("mousedown 1 mousemove_relative -- 0 -20 mousemove_relative -- 0 -17 mouseup 1");
    studio.drag(grip, {0, -37});
    REQUIRE(knob.control()->value() != knob.control()->parameter.initial);
    REQUIRE(jalv.shows(studio, knob.area));

    if (!kind.plugin.files.empty()) {
        const std::string path = folder.write("take.wav", ringing(), 48000);
        const editor::Rect open = button(studio.desk().root(), "Open…")->area;
        point_at(jalv.window, open.centre());
        xdotool("click 1");
        Jalv::answer_dialog("Choose file", path);
        studio.editor->remote.load(0, path);
        REQUIRE(studio.await([&] { return studio.editor->remote.news().paths[0] == path; }));
        REQUIRE(jalv.shows(studio, {0, open.y, open.right() + 200, 38}));
    }

    // Once the plugin has answered this, the host has all that came before.
    point_at(jalv.window, studio.widget("live").area.centre());
    xdotool("click 1");
    studio.click(&studio.widget("live"));
    REQUIRE(jalv.shows(studio, latency_figure(studio)));

    Rig saved{std::string(kind.plugin.slug)};
    Jalv::save_into(saved, folder);
    for (const Parameter& parameter : kind.plugin.parameters) {
        CAPTURE(parameter.symbol);
        CHECK(saved.instance.get(parameter.symbol) == Approx(studio.port(parameter.symbol)));
    }

    // The host's menu has the presets in no particular order. jalv 1.6.6 can lose one's values,
    // since two threads write its queue, and it ignores a choice that is repeated.
    const std::string before = pixels_of(jalv.window);
    const double width = size_of(jalv.window).width;
    int choices = 0;
    CHECK(eventually([&] {
        Jalv::use_menu(75, choices++ % 2 == 0 ? "Up" : "Up Up");
        xdotool("sleep 0.5");
        const std::string now = pixels_of(jalv.window);
        const auto shown = [&](const host::Preset& preset) {
            studio.rig.instance.apply_preset(preset.uri);
            studio.idle(0.001);
            return alike(now, studio.pixels(), width, knob.area);
        };
        return !alike(now, before, width, knob.area) &&
               std::ranges::any_of(studio.rig.instance.plugin().presets(), shown);
    }));
}

}  // namespace heddle::test
