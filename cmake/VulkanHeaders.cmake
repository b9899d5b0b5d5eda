# Sets VKPRIM_VULKAN_INCLUDE_DIR, for the build and for the installed package. FindVulkan would
# also demand the loader, which vkprim opens at run time and never links.
find_path(VKPRIM_VULKAN_INCLUDE_DIR vulkan/vulkan_core.h
          HINTS ${Vulkan_INCLUDE_DIR} ENV VULKAN_SDK PATH_SUFFIXES include)
set(vkprim_no_vulkan_headers
    "The Vulkan headers are missing. Install them (Debian: libvulkan-dev) or set VULKAN_SDK.")
