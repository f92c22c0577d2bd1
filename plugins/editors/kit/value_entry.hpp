// The popup in which a value is typed.
#pragma once

#include "plugins/editors/kit/widget.hpp"

namespace heddle::editor {

class ValueEntry : public Widget {
public:
    ValueEntry(Binding& control, Point centre);

    Look refresh() override { return look_of(typed_, refused_); }
    void paint(Canvas& canvas) const override;
    void type(char key) override;
    std::string help() const override;

private:
    Binding& control_;
    std::string typed_;
    bool refused_ = false;
};

}  // namespace heddle::editor
