#include "plugins/files/file_desk.hpp"

#include <lv2/atom/forge.h>

namespace heddle {

void FileDesk::Field::assign(Bytes value) {
    size = std::min(value.size(), room.size());
    std::ranges::copy(value.first(size), room.begin());
    ++changes;
}

FileDesk::Wish FileDesk::first_wish(const Description& plugin) {
    Wish wish{std::vector(plugin.files.size(), Field{std::vector<std::byte>(max_path_bytes)}),
              {std::vector<std::byte>(plugin.drawing_size * sizeof(float))},
              {}};
    std::ranges::transform(
        plugin.parameters, wish.settings.values + builtin::count,
        [](const Parameter& parameter) { return parameter.reloads_file ? parameter.initial : 0; });
    return wish;
}

FileDesk::FileDesk(const Blueprint& blueprint, const HostFeatures& host, const Urids& urids,
                   Provisioner& provisioner)
    : plugin_(blueprint.description),
      host_(host),
      urids_(urids),
      provisioner_(provisioner),
      wish_(first_wish(plugin_)),
      wishes_(wish_),
      served_(wish_),
      loader_(blueprint, wish_.settings, provisioner, host.log),
      chore_([this] { work(); }) {
    if (host.worker == nullptr) {
        chore_.enlist();
    }
    answer();
    answers_.receive();
}

void FileDesk::set(Control control, float value) {
    if (std::exchange(wish_.settings.values[control.slot], value) != value) {
        wish_changed_ = true;
    }
}

void FileDesk::take(Atom event) {
    const LV2_URID kind = class_of(event, urids_);
    must_reply_ = must_reply_ || kind == urids_.get;
    if (kind != urids_.set) {
        return;
    }
    const auto key = property_of(event, urids_.property).as<LV2_URID>(urids_.urid);
    const Atom value = property_of(event, urids_.value);
    const auto file = std::ranges::find(urids_.files, key.value_or(0));
    if (file != urids_.files.end() && (value.type == urids_.path || value.type == urids_.string)) {
        wish_.paths[file - urids_.files.begin()].assign(value.body);
        wish_changed_ = true;
    } else if (key == urids_.drawing && value.type == urids_.vector && plugin_.drawing_size > 0) {
        wish_.drawing.assign(floats_in(value, urids_));
        wish_changed_ = true;
    }
}

void FileDesk::dispatch() {
    // After a restore the ports have the last word, whatever the state's copies of them said.
    if ((restored_.load() && restored_.exchange(false)) || wish_changed_) {
        wish_changed_ = false;
        ++wish_.number;
        wishes_.draft() = wish_;
        wishes_.send();
        needs_worker_ = true;
    }
    if (!std::exchange(needs_worker_, false) || worker_called_.exchange(true)) {
        return;
    }
    constexpr std::uint32_t nudge = 0;
    if (host_.worker == nullptr) {
        chore_.ask();
    } else if (host_.worker->schedule_work(host_.worker->handle, sizeof nudge, &nudge) !=
               LV2_WORKER_SUCCESS) {
        worker_called_ = false;
        needs_worker_ = true;
    }
}

void FileDesk::reply(ReplyPort& port) {
    must_reply_ = answers_.receive() || must_reply_;
    if (port.is_open() && std::exchange(must_reply_, false)) {
        const auto* messages =
            reinterpret_cast<const LV2_Atom_Sequence*>(answers_.latest().messages.data());
        LV2_ATOM_SEQUENCE_FOREACH(messages, message) { port.add(*message); }
    }
}

FileStatus FileDesk::status() const {
    return answers_.latest().number == wish_.number ? answers_.latest().status
                                                    : FileStatus::loading;
}

void FileDesk::work() {
    const std::scoped_lock lock(mutex_);
    worker_called_ = false;
    serve_wish();
}

void FileDesk::serve_wish() {
    if (!wishes_.receive()) {
        return;
    }
    const Wish& wish = wishes_.latest();
    Choice choice{{}, {}, wish.settings};
    for (std::size_t slot = 0; slot < wish.paths.size(); ++slot) {
        if (wish.paths[slot].changes != served_.paths[slot].changes) {
            choice.paths[slot] = Atom{urids_.path, wish.paths[slot].bytes()}.text();
        }
    }
    if (wish.drawing.changes != served_.drawing.changes) {
        choice.drawing = legal_drawing(wish.drawing.bytes(), plugin_.drawing_size);
    }
    served_ = wish;
    loader_.load(choice);
    answer();
}

void FileDesk::answer() {
    Answer& next = answers_.draft();
    next.status = loader_.verdict().status;
    next.number = served_.number;
    next.messages.resize(event_port_bytes(plugin_) / sizeof(std::uint64_t));

    LV2_Atom_Forge forge;
    lv2_atom_forge_init(&forge, host_.map);
    lv2_atom_forge_set_buffer(&forge, reinterpret_cast<std::uint8_t*>(next.messages.data()),
                              std::span(next.messages).size_bytes());
    LV2_Atom_Forge_Frame sequence;
    lv2_atom_forge_sequence_head(&forge, &sequence, 0);
    const auto begin_set = [&](LV2_Atom_Forge_Frame& object, LV2_URID key) {
        lv2_atom_forge_frame_time(&forge, 0);
        lv2_atom_forge_object(&forge, &object, 0, urids_.set);
        lv2_atom_forge_key(&forge, urids_.property);
        lv2_atom_forge_urid(&forge, key);
        lv2_atom_forge_key(&forge, urids_.value);
    };
    const auto set_text = [&](LV2_URID key, LV2_URID type, const std::string& text) {
        LV2_Atom_Forge_Frame object;
        begin_set(object, key);
        lv2_atom_forge_typed_string(&forge, type, text.c_str(),
                                    std::min<std::size_t>(text.size(), max_path_bytes));
        lv2_atom_forge_pop(&forge, &object);
    };
    for (int slot = 0; slot < std::ssize(urids_.files); ++slot) {
        set_text(urids_.files[slot], urids_.path, loader_.path(slot));
    }
    set_text(urids_.message, urids_.string, loader_.verdict().message);
    if (plugin_.drawing_size > 0) {
        LV2_Atom_Forge_Frame object;
        begin_set(object, urids_.drawing);
        const std::vector<std::byte> body = vector_body(loader_.drawing(), urids_);
        lv2_atom_forge_atom(&forge, body.size(), urids_.vector);
        lv2_atom_forge_write(&forge, body.data(), body.size());
        lv2_atom_forge_pop(&forge, &object);
    }
    answers_.send();
}

LV2_State_Status FileDesk::save(LV2_State_Store_Function store, LV2_State_Handle handle,
                                const LV2_Feature* const* features) {
    const std::scoped_lock lock(mutex_);
    serve_wish();
    return write_state({plugin_, host_, urids_, handle, features}, store, loader_,
                       provisioner_.live());
}

void FileDesk::restore(LV2_State_Retrieve_Function retrieve, LV2_State_Handle handle,
                       const LV2_Feature* const* features) {
    const std::scoped_lock lock(mutex_);
    serve_wish();
    const StoredState state =
        read_state({plugin_, host_, urids_, handle, features}, retrieve, loader_.settings());
    if (state.live) {
        provisioner_.want_live(*state.live);
    }
    loader_.load(state.choice);
    answer();
    restored_ = true;
}

}  // namespace heddle
