#include "plugins/editors/kit/boxes.hpp"

#include <algorithm>
#include <cmath>

namespace heddle::editor {
namespace {

constexpr double heading_height = 20;

}  // namespace

Box::Box(Direction direction, double gap, Size margin)
    : direction_(direction), gap_(gap), margin_(margin) {
    natural = {2 * margin.width, 2 * margin.height};
}

void Box::adopt(WidgetPtr child) {
    const bool across = direction_ == Direction::across;
    double Size::* const along = across ? &Size::width : &Size::height;
    double Size::* const athwart = across ? &Size::height : &Size::width;
    natural.*along += child->natural.*along + (children.empty() ? 0 : gap_);
    natural.*athwart = std::max(natural.*athwart, child->natural.*athwart + 2 * margin_.*athwart);
    growth = std::max(growth, child->growth);
    children.push_back(std::move(child));
}

void Box::place(const Rect& rect) {
    area = rect;
    const bool across = direction_ == Direction::across;
    double Size::* const along = across ? &Size::width : &Size::height;
    const bool some_grow =
        std::ranges::any_of(children, [](const WidgetPtr& child) { return child->growth > 0; });
    const auto claim = [&](const Widget& child) {
        return some_grow ? child.growth : child.natural.*along + 1;
    };
    double claims = 0;
    for (const WidgetPtr& child : children) {
        claims += claim(*child);
    }
    const Rect inner = rect.inset(margin_.width, margin_.height);
    const double spare = Size{rect.width, rect.height}.*along - natural.*along;
    double next = across ? inner.x : inner.y;
    for (const WidgetPtr& child : children) {
        const double start = std::round(next);
        next += child->natural.*along + spare * claim(*child) / claims;
        const double extent = std::round(next) - start;
        child->place(across ? Rect{start, inner.y, extent, inner.height}
                            : Rect{inner.x, start, inner.width, extent});
        next += gap_;
    }
}

WidgetPtr spacer() {
    auto widget = std::make_unique<Widget>();
    widget->growth = 1;
    return widget;
}

WidgetPtr centred(WidgetPtr widget) {
    WidgetPtr box = box_of(Direction::across, 0, spacer(), std::move(widget), spacer());
    box->growth = 0;
    return box;
}

Panel::Panel(WidgetPtr heading, WidgetPtr body) : Box(Direction::down, 4, {7, 5}) {
    const double wanted_growth = body->growth;
    heading->natural.height = heading_height;
    heading->growth = 0;
    body->growth = 1;
    add(std::move(heading));
    add(std::move(body));
    growth = wanted_growth;
}

void Panel::paint(Canvas& canvas) const { canvas.fill(area, colour::panel, 5); }

void Pages::add(WidgetPtr page) {
    natural = {std::max(natural.width, page->natural.width),
               std::max(natural.height, page->natural.height)};
    page->shown = children.empty();
    children.push_back(std::move(page));
}

void Pages::turn_to(std::size_t page) {
    children[current_]->shown = false;
    current_ = page;
    children[current_]->shown = true;
}

void Pages::place(const Rect& rect) {
    area = rect;
    for (const WidgetPtr& page : children) {
        page->place(rect);
    }
}

}  // namespace heddle::editor
