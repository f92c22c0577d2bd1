// A part of an editor. Widgets know nothing of the window system.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "plugins/editors/kit/canvas.hpp"

namespace heddle::editor {

class Binding;
class Widget;
using WidgetPtr = std::unique_ptr<Widget>;

struct Pointer {
    Point at;
    bool fine = false;       // Shift is down
    bool secondary = false;  // the right button
    bool twice = false;      // the second press of a double click
};

// A digest of everything that a picture depends on.
using Look = std::size_t;

template <class... Parts>
Look look_of(const Parts&... parts) {
    Look look = 0;
    ((look = look * 1'000'003 + std::hash<Parts>()(parts)), ...);
    return look;
}

class Widget {
public:
    virtual ~Widget() = default;

    virtual void place(const Rect& rect) { area = rect; }
    // Called before each frame. The widget is painted again only if the result is new.
    virtual Look refresh() { return 0; }
    virtual void paint(Canvas& /*canvas*/) const {}

    // May return a popup, whose area is set.
    virtual WidgetPtr press(const Pointer& /*pointer*/) { return nullptr; }
    virtual void drag(const Pointer& /*pointer*/) {}
    virtual void release() {}
    virtual void hover(Point /*at*/) {}
    virtual void wheel(const Pointer& /*pointer*/, double /*steps*/) {}
    virtual void type(char /*key*/) {}  // only a popup is given keys

    virtual std::string help() const { return {}; }
    virtual const Binding* control() const { return nullptr; }

    Size natural;
    double growth = 0;  // its share of spare room
    Rect area;
    std::vector<WidgetPtr> children;
    bool shown = true;
    bool hovered = false;
    bool finished = false;  // a popup sets this to close
    Look painted = 0;
};

}  // namespace heddle::editor
