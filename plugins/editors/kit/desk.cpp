#include "plugins/editors/kit/desk.hpp"

#include <algorithm>
#include <utility>

namespace heddle::editor {
namespace {

Widget* innermost(Widget& widget, Point point) {
    if (!widget.shown || !widget.area.contains(point)) {
        return nullptr;
    }
    for (const WidgetPtr& child : widget.children) {
        if (Widget* found = innermost(*child, point)) {
            return found;
        }
    }
    return &widget;
}

void paint_within(const Widget& widget, Canvas& canvas, const Rect& damaged) {
    if (widget.shown && widget.area.overlaps(damaged)) {
        const Canvas::Clip clip(canvas, widget.area);
        widget.paint(canvas);
        for (const WidgetPtr& child : widget.children) {
            paint_within(*child, canvas, damaged);
        }
    }
}

}  // namespace

void Desk::resize(Size size) {
    close_popup();
    root_->place({0, 0, size.width, size.height});
    damage_ = {root_->area};
}

void Desk::find_changes(Widget& widget, bool covered) {
    const Look look = look_of(widget.refresh(), widget.hovered && widget.children.empty());
    const bool changed = std::exchange(widget.painted, look) != look;
    if (changed && !covered) {
        damage_.push_back(widget.area);
    }
    for (const WidgetPtr& child : widget.children) {
        if (child->shown) {
            find_changes(*child, covered || changed);
        }
    }
}

std::vector<Rect> Desk::paint_changes(Canvas& canvas) {
    if (popup_ && popup_->finished) {
        close_popup();
    }
    find_changes(*root_, !damage_.empty() && damage_.front() == root_->area);
    if (popup_) {
        find_changes(*popup_, false);
    }
    for (const Rect& damaged : damage_) {
        const Canvas::Clip clip(canvas, damaged);
        canvas.fill(damaged, colour::window);
        paint_within(*root_, canvas, damaged);
        if (popup_) {
            paint_within(*popup_, canvas, damaged);
        }
    }
    return std::exchange(damage_, {});
}

Widget* Desk::widget_at(Point point) const { return innermost(popup_ ? *popup_ : *root_, point); }

void Desk::point_at(Widget* widget) {
    if (pointed_ != nullptr) {
        pointed_->hovered = false;
    }
    pointed_ = widget;
    if (pointed_ != nullptr) {
        pointed_->hovered = true;
    }
}

void Desk::open(WidgetPtr popup) {
    release();
    point_at(nullptr);
    Rect rect = popup->area;
    rect.x = std::max(std::min(rect.x, root_->area.right() - rect.width - 2), 2.0);
    rect.y = std::max(std::min(rect.y, root_->area.bottom() - rect.height - 2), 2.0);
    popup->place(rect);
    damage_.push_back(rect);
    popup_ = std::move(popup);
}

void Desk::close_popup() {
    if (popup_) {
        release();
        point_at(nullptr);
        damage_.push_back(popup_->area);
        popup_.reset();
    }
}

void Desk::press(const Pointer& pointer) {
    release();
    move(pointer);
    if (pointed_ == nullptr) {
        type('\r');  // a click elsewhere accepts what was typed
        close_popup();
        return;
    }
    dragging_ = true;
    if (WidgetPtr popup = pointed_->press(pointer)) {
        open(std::move(popup));
    } else if (popup_ && popup_->finished) {
        close_popup();
    }
}

void Desk::move(const Pointer& pointer) {
    if (dragging_) {
        pointed_->drag(pointer);
        return;
    }
    point_at(widget_at(pointer.at));
    if (pointed_ != nullptr) {
        pointed_->hover(pointer.at);
    }
}

void Desk::release() {
    if (std::exchange(dragging_, false)) {
        pointed_->release();
    }
}

void Desk::wheel(const Pointer& pointer, double steps) {
    move(pointer);
    if (pointed_ != nullptr && steps != 0) {
        pointed_->wheel(pointer, steps);
    }
}

void Desk::type(char key) {
    constexpr char escape = '\x1b';
    if (key == escape) {
        close_popup();
    } else if (popup_) {
        popup_->type(key);
        if (popup_->finished) {
            close_popup();
        }
    }
}

std::string Desk::help() const {
    const Widget* subject = popup_ ? popup_.get() : pointed_;
    return subject != nullptr ? subject->help() : std::string();
}

}  // namespace heddle::editor
