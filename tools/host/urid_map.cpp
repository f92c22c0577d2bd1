#include "tools/host/urid_map.hpp"

namespace heddle::host {

UridMap::UridMap()
    : map_feature{
          this, [](void* self, const char* uri) { return static_cast<UridMap*>(self)->map(uri); }},
      unmap_feature{this, [](void* self, LV2_URID urid) {
                        return static_cast<UridMap*>(self)->unmap(urid);
                    }} {}

LV2_URID UridMap::map(std::string_view uri) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = urids_.find(uri); found != urids_.end()) {
        return found->second;
    }
    const std::string& kept = uris_.emplace_back(uri);
    return urids_[kept] = uris_.size();
}

const char* UridMap::unmap(LV2_URID urid) {
    const std::scoped_lock lock(mutex_);
    return urid >= 1 && urid <= uris_.size() ? uris_[urid - 1].c_str() : nullptr;
}

}  // namespace heddle::host
