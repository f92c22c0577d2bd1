// Holds an editor's widgets: passes them the user's input, and repaints those that changed.
#pragma once

#include "plugins/editors/kit/widget.hpp"

namespace heddle::editor {

class Desk {
public:
    Desk() = default;
    ~Desk() { release(); }
    Desk(const Desk&) = delete;
    Desk& operator=(const Desk&) = delete;

    void hold(WidgetPtr root) { root_ = std::move(root); }
    Widget& root() const { return *root_; }
    Widget* popup() const { return popup_.get(); }
    void resize(Size size);

    // Returns the areas that it painted.
    std::vector<Rect> paint_changes(Canvas& canvas);

    void press(const Pointer& pointer);
    void move(const Pointer& pointer);
    void release();
    void wheel(const Pointer& pointer, double steps);
    void type(char key);

    bool takes_keys() const { return popup_ != nullptr; }
    std::string help() const;

private:
    Widget* widget_at(Point point) const;
    void point_at(Widget* widget);
    void open(WidgetPtr popup);
    void close_popup();
    void find_changes(Widget& widget, bool covered);

    WidgetPtr root_, popup_;
    Widget* pointed_ = nullptr;
    bool dragging_ = false;
    std::vector<Rect> damage_;
};

}  // namespace heddle::editor
