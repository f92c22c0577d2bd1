#include "plugins/editors/model/messenger.hpp"

#include <lv2/core/lv2_util.h>

#include <filesystem>

namespace heddle::editor {
namespace {

constexpr std::size_t kept_sound_frames = 1 << 16;

std::uint32_t events_port_of(const Description& plugin) {
    const std::vector<Port> ports = ports_of(plugin);
    return std::ranges::find(ports, Role::events, &Port::role) - ports.begin();
}

std::size_t edition_of(const std::vector<std::string>& paths) {
    std::size_t edition = 0;
    for (const std::string& path : paths) {
        std::error_code missing;
        edition += std::filesystem::last_write_time(path, missing).time_since_epoch().count();
    }
    return edition;
}

std::vector<float> finite_floats(Bytes bytes) {
    std::vector<float> values(bytes.size() / sizeof(float));
    std::ranges::copy(bytes.first(values.size() * sizeof(float)),
                      std::as_writable_bytes(std::span(values)).begin());
    std::ranges::replace_if(values, [](float value) { return !std::isfinite(value); }, 0.0F);
    return values;
}

}  // namespace

Messenger::Messenger(const Description& plugin, const Host& host)
    : plugin_(plugin),
      host_(host),
      features_(host.features),
      urids_(features_, plugin),
      request_value_(static_cast<const LV2UI_Request_Value*>(
          lv2_features_data(host.features, LV2_UI__requestValue))),
      transfer_(features_.urid(LV2_ATOM__eventTransfer)),
      events_port_(events_port_of(plugin)),
      buffer_(event_port_bytes(plugin) / sizeof(std::uint64_t)) {
    if (features_.map == nullptr) {
        throw std::runtime_error("the host cannot map URIs");
    }
    lv2_atom_forge_init(&forge_, features_.map);
}

void Messenger::send(LV2_URID kind, const std::function<void()>& write_properties) {
    lv2_atom_forge_set_buffer(&forge_, reinterpret_cast<std::uint8_t*>(buffer_.data()),
                              std::span(buffer_).size_bytes());
    LV2_Atom_Forge_Frame object;
    lv2_atom_forge_object(&forge_, &object, 0, kind);
    write_properties();
    lv2_atom_forge_pop(&forge_, &object);
    host_.write(host_.controller, events_port_, forge_.offset, transfer_, buffer_.data());
}

void Messenger::begin_value_of(LV2_URID property) {
    lv2_atom_forge_key(&forge_, urids_.property);
    lv2_atom_forge_urid(&forge_, property);
    lv2_atom_forge_key(&forge_, urids_.value);
}

void Messenger::watch() {
    send(urids_.watch, [] {});
}

void Messenger::ask_for_files() {
    send(urids_.get, [] {});
}

void Messenger::send_path(int slot, const std::string& path) {
    send(urids_.set, [&] {
        begin_value_of(urids_.files[slot]);
        lv2_atom_forge_path(&forge_, path.c_str(),
                            std::min<std::size_t>(path.size(), max_path_bytes));
    });
}

void Messenger::send_drawing(const std::vector<float>& drawing) {
    send(urids_.set, [&] {
        begin_value_of(urids_.drawing);
        lv2_atom_forge_vector(&forge_, sizeof(float), urids_.float32, drawing.size(),
                              drawing.data());
    });
}

void Messenger::send_overdub(editor_message::Overdub wish) {
    send(urids_.overdub, [&] {
        lv2_atom_forge_key(&forge_, urids_.editor_value);
        lv2_atom_forge_int(&forge_, static_cast<int>(wish));
    });
}

bool Messenger::request_path(int slot) {
    if (request_value_ == nullptr) {
        return false;
    }
    const LV2UI_Request_Value_Status answer =
        request_value_->request(request_value_->handle, urids_.files[slot], urids_.path, nullptr);
    return answer == LV2UI_REQUEST_VALUE_SUCCESS || answer == LV2UI_REQUEST_VALUE_BUSY;
}

bool Messenger::read(LV2_URID format, Bytes message, News& news) const {
    const auto heading = Atom{format, message}.as<LV2_Atom>(transfer_);
    if (!heading || heading->size > message.size() - sizeof(LV2_Atom)) {
        return false;
    }
    const Atom atom{heading->type, message.subspan(sizeof(LV2_Atom), heading->size)};
    const LV2_URID kind = class_of(atom, urids_);
    if (kind == urids_.set) {
        return read_property(atom, news);
    }
    const std::vector<float> values =
        finite_floats(floats_in(property_of(atom, urids_.editor_value), urids_));
    if (kind == urids_.sound) {
        news.sound.append_range(values);
        news.sound.erase(news.sound.begin(),
                         news.sound.end() - std::min(news.sound.size(), kept_sound_frames));
        news.frames_heard += values.size();
    }
    const auto status =
        Atom{kind, std::as_bytes(std::span(values))}.as<editor_message::Status>(urids_.status);
    if (!status || status->rate < 1000) {
        return false;
    }
    const bool new_rate = !news.status || news.status->rate != status->rate;
    news.status = status;
    return new_rate;
}

bool Messenger::read_property(Atom message, News& news) const {
    const LV2_URID key =
        property_of(message, urids_.property).as<LV2_URID>(urids_.urid).value_or(0);
    const Atom value = property_of(message, urids_.value);
    if (const auto file = std::ranges::find(urids_.files, key); file != urids_.files.end()) {
        news.paths[file - urids_.files.begin()] = value.text();
        news.files_edition = edition_of(news.paths);
    } else if (key == urids_.message) {
        news.file_message = value.text();
    } else if (key == urids_.drawing) {
        news.drawing = finite_floats(floats_in(value, urids_));
        news.drawing.resize(news.drawing.empty() ? 0 : plugin_.drawing_size);
    }
    return true;
}

}  // namespace heddle::editor
