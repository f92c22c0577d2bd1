#include "gpu/instance/asset.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <map>

namespace heddle {
namespace {

// Two paths to one file are alike, and a file that has been edited is not like what it was.
using Identity = std::array<std::int64_t, 5>;

Identity identify(const std::filesystem::path& path) {
    struct stat file{};
    if (stat(path.c_str(), &file) != 0) {
        return {path.empty() ? 0 : -1};
    }
    return {static_cast<std::int64_t>(file.st_dev), static_cast<std::int64_t>(file.st_ino),
            file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec};
}

auto key_of(PrepareFile* prepare, const FileRequest& request) {
    std::vector<Identity> files(request.paths.size());
    std::ranges::transform(request.paths, files.begin(), identify);
    return std::tuple(files, reinterpret_cast<std::uintptr_t>(prepare),
                      std::to_array(request.settings.values), request.rate, request.part,
                      request.split_frames, request.drawing);
}

struct Shelf {
    std::mutex mutex;
    std::map<decltype(key_of(nullptr, {})), std::weak_ptr<Asset>> assets;
    std::size_t size_after_sweep = 0;
};

std::shared_ptr<Asset> from_shelf(PrepareFile* prepare, const FileRequest& request) {
    static auto& shelf = *new Shelf;  // a worker may be here while the host exits
    auto key = key_of(prepare, request);
    const std::scoped_lock lock(shelf.mutex);
    if (shelf.assets.size() > 2 * shelf.size_after_sweep) {
        std::erase_if(shelf.assets, [](const auto& entry) { return entry.second.expired(); });
        shelf.size_after_sweep = shelf.assets.size();
    }
    std::weak_ptr<Asset>& kept = shelf.assets[std::move(key)];
    std::shared_ptr<Asset> asset = kept.lock();
    if (!asset) {
        kept = asset = std::make_shared<Asset>();
    }
    return asset;
}

}  // namespace

std::shared_ptr<Asset> Asset::find(PrepareFile* prepare, const FileRequest& request) {
    std::shared_ptr<Asset> asset = from_shelf(prepare, request);
    const std::scoped_lock lock(asset->mutex_);
    if (!asset->prepared_) {
        const PreparedFile file = prepare(request);
        asset->bytes_ = file.data.size();
        asset->host_ = allocate_on_host(asset->bytes_, Commit::on_use);
        std::ranges::copy(file.data, static_cast<std::byte*>(asset->host_.get()));
        asset->work_bytes_ = file.work_bytes;
        asset->note_ = file.note;
        asset->prepared_ = true;
    }
    return asset;
}

Block Asset::on(Device& device) {
    if (device.kind() != DeviceKind::gpu) {
        return host_;  // without the lock, which an upload to a hung GPU may hold
    }
    const std::scoped_lock lock(mutex_);
    Block data = uploaded_to_ == &device ? uploaded_.lock() : nullptr;
    if (!data) {
        uploaded_ = data = device.upload(host_, bytes_);
        uploaded_to_ = &device;
    }
    return data;
}

Binding bind_asset(const std::shared_ptr<Asset>& asset, Commit commit) {
    return asset ? Binding{asset, asset->on_host(), allocate_on_host(asset->work_bytes(), commit)}
                 : Binding{};
}

Binding bind_asset(const std::shared_ptr<Asset>& asset, Device& device) {
    return asset ? Binding{asset, asset->on(device), device.allocate(asset->work_bytes())}
                 : Binding{};
}

}  // namespace heddle
