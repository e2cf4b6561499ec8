// A Vulkan layer that times vkQueuePresentKHR, and passes all else on.
#include "app/probe/library/present_timer.h"

#include <vulkan/vk_layer.h>

#include <cstdlib>
#include <cstring>
#include <new>

namespace loopscope::probe {
namespace {

/// The next layer's functions, for one instance or device.
struct NextLayer {
    void* key = nullptr;
    PFN_vkGetInstanceProcAddr findForInstance = nullptr;
    PFN_vkGetDeviceProcAddr findForDevice = nullptr;
    PFN_vkQueuePresentKHR present = nullptr;
    VkInstance instance = nullptr;
    const NextLayer* older = nullptr;
};

/// The list only grows, so it is read with no lock. A key that is used again finds its newest entry.
std::atomic<const NextLayer*> newestLayer = nullptr;

/// The loader begins each handle with a pointer, which an instance shares with its physical devices, and a
/// device with its queues.
void* dispatchKeyOf(void* handle)
{
    return *static_cast<void**>(handle);
}

const NextLayer* nextLayerOf(void* handle)
{
    const NextLayer* layer = handle != nullptr ? newestLayer.load() : nullptr;
    while (layer != nullptr && layer->key != dispatchKeyOf(handle))
        layer = layer->older;
    return layer;
}

VkResult remember(const NextLayer& next)
{
    void* memory = std::malloc(sizeof(NextLayer));
    if (memory == nullptr)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    auto* layer = new (memory) NextLayer(next);
    layer->older = newestLayer;
    while (!newestLayer.compare_exchange_weak(layer->older, layer)) {
    }
    return VK_SUCCESS;
}

/// Takes our link off the chain that the loader hangs on a create-info, and returns it.
template <typename LinkInfo>
auto takeLink(const void* chain, VkStructureType type)
{
    const auto linkAt = [](const void* next) { return static_cast<LinkInfo*>(const_cast<void*>(next)); };
    LinkInfo* info = linkAt(chain);
    while (info->sType != type || info->function != VK_LAYER_LINK_INFO)
        info = linkAt(info->pNext);
    const auto* link = info->u.pLayerInfo;
    info->u.pLayerInfo = link->pNext;
    return link;
}

VkResult createInstance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                        VkInstance* instance)
{
    const auto find =
        takeLink<VkLayerInstanceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
            ->pfnNextGetInstanceProcAddr;
    const auto create = reinterpret_cast<PFN_vkCreateInstance>(find(nullptr, "vkCreateInstance"));
    if (const VkResult result = create(info, allocator, instance); result != VK_SUCCESS)
        return result;
    return remember({.key = dispatchKeyOf(*instance), .findForInstance = find, .instance = *instance});
}

VkResult createDevice(VkPhysicalDevice gpu, const VkDeviceCreateInfo* info,
                      const VkAllocationCallbacks* allocator, VkDevice* device)
{
    const auto* link =
        takeLink<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    const PFN_vkGetDeviceProcAddr find = link->pfnNextGetDeviceProcAddr;
    const NextLayer* owner = nextLayerOf(gpu);
    const auto create = reinterpret_cast<PFN_vkCreateDevice>(
        link->pfnNextGetInstanceProcAddr(owner != nullptr ? owner->instance : nullptr, "vkCreateDevice"));
    if (const VkResult result = create(gpu, info, allocator, device); result != VK_SUCCESS)
        return result;
    return remember({.key = dispatchKeyOf(*device),
                     .findForDevice = find,
                     .present = reinterpret_cast<PFN_vkQueuePresentKHR>(find(*device, "vkQueuePresentKHR"))});
}

VkResult presentOnQueue(VkQueue queue, const VkPresentInfoKHR* info)
{
    std::uint64_t surface = 0;
    if (info->swapchainCount > 0)
        std::memcpy(&surface, static_cast<const void*>(info->pSwapchains), sizeof surface);
    const PresentTimer timer(surface);
    return nextLayerOf(queue)->present(queue, info);
}

PFN_vkVoidFunction findForDevice(VkDevice device, const char* name)
{
    if (std::strcmp(name, "vkGetDeviceProcAddr") == 0)
        return reinterpret_cast<PFN_vkVoidFunction>(findForDevice);
    const NextLayer* next = nextLayerOf(device);
    if (next == nullptr)
        return nullptr;
    if (std::strcmp(name, "vkQueuePresentKHR") == 0 && next->present != nullptr)
        return reinterpret_cast<PFN_vkVoidFunction>(presentOnQueue);
    return next->findForDevice(device, name);
}

PFN_vkVoidFunction findForInstance(VkInstance instance, const char* name)
{
    if (std::strcmp(name, "vkGetInstanceProcAddr") == 0)
        return reinterpret_cast<PFN_vkVoidFunction>(findForInstance);
    if (std::strcmp(name, "vkGetDeviceProcAddr") == 0)
        return reinterpret_cast<PFN_vkVoidFunction>(findForDevice);
    if (std::strcmp(name, "vkCreateInstance") == 0)
        return reinterpret_cast<PFN_vkVoidFunction>(createInstance);
    if (std::strcmp(name, "vkCreateDevice") == 0)
        return reinterpret_cast<PFN_vkVoidFunction>(createDevice);
    const NextLayer* next = nextLayerOf(instance);
    return next != nullptr ? next->findForInstance(instance, name) : nullptr;
}

} // namespace

/// The layer's manifest names this.
extern "C" [[gnu::visibility("default")]] VkResult loopscopeNegotiateLayer(VkNegotiateLayerInterface* layer)
{
    layer->loaderLayerInterfaceVersion = 2;
    layer->pfnGetInstanceProcAddr = findForInstance;
    layer->pfnGetDeviceProcAddr = findForDevice;
    layer->pfnGetPhysicalDeviceProcAddr = nullptr;
    return VK_SUCCESS;
}

} // namespace loopscope::probe
