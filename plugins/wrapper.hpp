// An LV2 instance of any of the plugins: it reads the ports and hands them to a Player.
#pragma once

#include "gpu/instance/player.hpp"
#include "plugins/control_ports.hpp"
#include "plugins/editor_link.hpp"
#include "plugins/files/file_desk.hpp"

namespace heddle {

class Wrapper {
public:
    Wrapper(const Blueprint& blueprint, PrepareFile* prepare, HostFeatures host);

    ~Wrapper() { files_.reset(); }  // first, since it may be using the provisioner

    void connect(std::uint32_t index, void* buffer);
    void activate() { player_.reset(); }
    void run(int frames);
    void take_options(const LV2_Options_Option* options);

    // Null if the plugin takes no file, or the host cannot name one.
    FileDesk* files() { return files_.get(); }

private:
    void read_controls();
    void play(int frames);
    void report(int frames);

    // What run() reads comes first and together.
    Buffers buffers_{};
    const LV2_Atom_Sequence* events_ = nullptr;
    LV2_Atom_Sequence* replies_ = nullptr;
    const float* enabled_ = &enabled_switch.initial;
    const float* live_ = &live_switch.initial;
    float* reports_[std::size(reports)]{};
    float* meters_[max_meters]{};
    float unread_ = 0;  // stands in for the outputs that are not connected
    float live_setting_ = live_switch.initial;
    const Description& plugin_;
    std::unique_ptr<FileDesk> files_;
    EditorLink editor_;
    ControlPorts controls_;

    const HostFeatures host_;
    const Urids urids_;
    const std::vector<Port> ports_;
    Provisioner provisioner_;
    Player player_;
};

}  // namespace heddle
