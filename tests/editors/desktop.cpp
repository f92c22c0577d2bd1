#include "tests/editors/desktop.hpp"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <format>
#include <thread>

#include "tests/support/process.hpp"

namespace heddle::test::desktop {
namespace {

Display* display() {
    require_own();
    static Display* const connection = XOpenDisplay(nullptr);
    return connection;
}

}  // namespace

void require_own() {
    if (std::getenv("HEDDLE_TEST_DESKTOP") == nullptr) {
        throw std::runtime_error("run this through tests/editors/with-desktop");
    }
}

std::string xdotool(const std::string& arguments) {
    require_own();
    return run_program({"sh", "-c", "xdotool " + arguments}).output;
}

std::string find_all(const std::string& search) {
    std::string found;
    // xdotool fails if any window goes while it searches.
    eventually([&] {
        found = xdotool("search --onlyvisible " + search);
        return !found.contains("X Error");
    });
    return found;
}

Window find(const std::string& search) {
    return std::strtoul(find_all(search).c_str(), nullptr, 10);
}

void point_at(Window window, editor::Point at) {
    xdotool(std::format("mousemove --window {} {:.0f} {:.0f}", window, at.x, at.y));
}

std::string selected_text() {
    const Window inbox =
        XCreateSimpleWindow(display(), DefaultRootWindow(display()), 0, 0, 1, 1, 0, 0, 0);
    XConvertSelection(display(), XA_PRIMARY, XA_STRING, XA_STRING, inbox, CurrentTime);
    XEvent answer;
    XTextProperty property{};
    std::string text;
    if (eventually([&] {
            return XCheckTypedWindowEvent(display(), inbox, SelectionNotify, &answer) != 0;
        }) &&
        XGetTextProperty(display(), inbox, &property, XA_STRING) != 0) {
        text.assign(property.value, property.value + property.nitems);
        XFree(property.value);
    }
    destroy(inbox);
    return text;
}

Window new_window() {
    const Window window =
        XCreateSimpleWindow(display(), DefaultRootWindow(display()), 0, 0, 2700, 1700, 0, 0, 0);
    XMapWindow(display(), window);
    XSync(display(), False);
    return window;
}

void destroy(Window window) {
    XDestroyWindow(display(), window);
    XSync(display(), False);
}

editor::Size size_of(Window window) {
    XWindowAttributes attributes;
    XGetWindowAttributes(display(), window, &attributes);
    return {1.0 * attributes.width, 1.0 * attributes.height};
}

std::string pixels_of(Window window) {
    const editor::Size size = size_of(window);
    const XErrorHandler usual = XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
    XImage* image = XGetImage(display(), window, 0, 0, size.width, size.height, AllPlanes, ZPixmap);
    XSetErrorHandler(usual);
    if (image == nullptr) {
        return {};
    }
    std::string pixels(image->data, image->bytes_per_line * image->height);
    XDestroyImage(image);
    return pixels;
}

bool alike(const std::string& a, const std::string& b, double width, const editor::Rect& area) {
    bool same = a.size() == b.size();
    for (int y = area.y; same && y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) {
            const auto at = static_cast<std::size_t>(4 * (y * width + x));
            same = same && a.compare(at, 3, b, at, 3) == 0;
        }
    }
    return same;
}

bool eventually(const std::function<bool()>& condition) {
    using namespace std::chrono;
    for (const auto end = steady_clock::now() + 2min; steady_clock::now() < end;) {
        if (condition()) {
            return true;
        }
        std::this_thread::sleep_for(30ms);
    }
    return false;
}

}  // namespace heddle::test::desktop
