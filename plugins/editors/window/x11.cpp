#include "plugins/editors/window/x11.hpp"

#include <X11/Xlib.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

namespace heddle::editor {
namespace {

// Moves the focus to `to` if it is with `from`, or if that is None. Returns where it was.
Window pass_focus(Window from, Window to) {
    Display* display = XOpenDisplay(nullptr);
    Window focused = None;
    if (display != nullptr) {
        int revert = 0;
        XGetInputFocus(display, &focused, &revert);
        // Either window may have gone, and X's own answer to that is to end the host.
        const XErrorHandler usual = XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
        if (from == None || from == focused) {
            XSetInputFocus(display, to, RevertToParent, CurrentTime);
        }
        XCloseDisplay(display);
        XSetErrorHandler(usual);
    }
    return focused;
}

}  // namespace

Desktop ask_desktop() {
    Display* display = XOpenDisplay(nullptr);
    if (display == nullptr) {
        throw std::runtime_error("there is no X display");
    }
    const Screen* screen = DefaultScreenOfDisplay(display);
    const char* dpi = XGetDefault(display, "Xft", "dpi");
    const Desktop desktop{{1.0 * screen->width, 1.0 * screen->height},
                          dpi != nullptr ? std::max(std::strtod(dpi, nullptr) / 96, 1.0) : 1};
    XCloseDisplay(display);
    return desktop;
}

BorrowedKeyboard::BorrowedKeyboard(std::uintptr_t window)
    : window_(window), owner_(pass_focus(None, window)) {}

BorrowedKeyboard::~BorrowedKeyboard() { pass_focus(window_, owner_); }

}  // namespace heddle::editor
