/* Sits between vkprim and the Vulkan loader, counts the real calls, and makes chosen ones fail.
 * It knows the functions in vulkan_functions.h; others pass through unseen. Thread-safe. */
#ifndef SUPPORT_VULKAN_SPY_H
#define SUPPORT_VULKAN_SPY_H

#include <stdbool.h>
#include <stdint.h>
#include <vulkan/vulkan_core.h>

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL spy_get_instance_proc_addr(VkInstance instance,
                                                                    const char *name);

/* Zeroes the counts and cancels a failure that has not happened yet. */
void spy_reset(void);

/* Calls of a function such as "vkCmdDispatch" since the reset, without those made to fail. */
uint64_t spy_calls(const char *name);

/* Makes one later call return error without reaching the driver: the nth, counted from 1, of the
 * named function or, with a null name, of all functions that return a VkResult. */
void spy_fail(const char *name, uint64_t nth, VkResult error);

/* The function that was made to fail since spy_fail, or null. */
const char *spy_failed_function(void);

/* observer, of the function's own type, sees each call first, also one made to fail; its result is
 * ignored. Null removes it, and so does the end of the test. */
void spy_observe(const char *name, PFN_vkVoidFunction observer);
void spy_remove_observers(void);

/* Whether the calling thread is inside the driver's side of a watched call. */
bool spy_is_in_call(void);

/* vkCreateInstance, without the layers if VKPRIM_TEST_OUTER_LAYER is set. */
VKAPI_ATTR VkResult VKAPI_CALL test_create_instance(const VkInstanceCreateInfo *info,
                                                    const VkAllocationCallbacks *host,
                                                    VkInstance *instance);

/* The harness calls this before any thread starts. */
void spy_start(void);

#endif
