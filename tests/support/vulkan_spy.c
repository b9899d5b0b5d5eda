#include "support/vulkan_spy.h"

#include "platform/platform.h"
#include "support/harness.h"
#include "support/vulkan_functions.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define ALL_FUNCTIONS(X) FALLIBLE_FUNCTIONS(X) VOID_FUNCTIONS(X)

#define ENUMERATOR(name, parameters, arguments) ID_##name,
typedef enum function_id {
    ALL_FUNCTIONS(ENUMERATOR) FUNCTION_COUNT,
    ANY_FUNCTION
} function_id;

#define NAME(name, parameters, arguments) #name,
static const char *const names[] = {ALL_FUNCTIONS(NAME)};

/* The loader's exported functions, which serve every instance and device. */
static PFN_vkVoidFunction exports[FUNCTION_COUNT];
/* For the functions that it does not export: what it last returned. */
static _Atomic PFN_vkVoidFunction extensions[FUNCTION_COUNT];
static PFN_vkGetInstanceProcAddr real_get_instance_proc_addr;
static PFN_vkGetDeviceProcAddr real_get_device_proc_addr;

static _Atomic PFN_vkVoidFunction observers[FUNCTION_COUNT];
static VKPI_THREAD_LOCAL unsigned depth;
static _Atomic uint64_t calls[FUNCTION_COUNT];
static _Atomic int64_t calls_until_failure;
static _Atomic function_id function_to_fail;
static _Atomic VkResult failure;
static const char *_Atomic failed_function;

static bool must_fail(function_id function) {
    if (function_to_fail != ANY_FUNCTION && function_to_fail != function)
        return false;
    if (atomic_fetch_sub(&calls_until_failure, 1) != 1)
        return false;
    failed_function = names[function];
    return true;
}

static PFN_vkVoidFunction enter(function_id function) {
    calls[function]++;
    depth++;
    return exports[function] ? exports[function] : extensions[function];
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parameter lists. */
#define OBSERVE(name, arguments)                                                                   \
    PFN_##name observer = (PFN_##name)observers[ID_##name];                                        \
    if (observer)                                                                                  \
    observer arguments
#define FALLIBLE_WRAPPER(name, parameters, arguments)                                              \
    static VKAPI_ATTR VkResult VKAPI_CALL spy_##name parameters {                                  \
        OBSERVE(name, arguments);                                                                  \
        if (must_fail(ID_##name))                                                                  \
            return failure;                                                                        \
        VkResult result = ((PFN_##name)enter(ID_##name))arguments;                                 \
        depth--;                                                                                   \
        return result;                                                                             \
    }
#define VOID_WRAPPER(name, parameters, arguments)                                                  \
    static VKAPI_ATTR void VKAPI_CALL spy_##name parameters {                                      \
        OBSERVE(name, arguments);                                                                  \
        ((PFN_##name)enter(ID_##name)) arguments;                                                  \
        depth--;                                                                                   \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
FALLIBLE_FUNCTIONS(FALLIBLE_WRAPPER)
VOID_FUNCTIONS(VOID_WRAPPER)

#define WRAPPER_ADDRESS(name, parameters, arguments) (PFN_vkVoidFunction) spy_##name,
static const PFN_vkVoidFunction wrappers[] = {ALL_FUNCTIONS(WRAPPER_ADDRESS)};

static PFN_vkVoidFunction exported(vkpi_loader *loader, const char *name) {
    return (PFN_vkVoidFunction)vkpi_loader_function(loader, name);
}

VKAPI_ATTR VkResult VKAPI_CALL test_create_instance(const VkInstanceCreateInfo *info,
                                                    const VkAllocationCallbacks *host,
                                                    VkInstance *instance) {
    VkInstanceCreateInfo passed = *info;
    if (getenv("VKPRIM_TEST_OUTER_LAYER"))
        passed.enabledLayerCount = 0;
    return vkCreateInstance(&passed, host, instance);
}

void spy_start(void) {
    vkpi_loader *loader = vkpi_open_loader();
    if (!loader)
        return;
    for (size_t k = 0; k < FUNCTION_COUNT; k++)
        exports[k] = exported(loader, names[k]);
    exports[ID_vkCreateInstance] = (PFN_vkVoidFunction)test_create_instance;
    real_get_instance_proc_addr =
        (PFN_vkGetInstanceProcAddr)exported(loader, "vkGetInstanceProcAddr");
    real_get_device_proc_addr = (PFN_vkGetDeviceProcAddr)exported(loader, "vkGetDeviceProcAddr");
}

static function_id find(const char *name) {
    function_id function = 0;
    while (function < FUNCTION_COUNT && strcmp(names[function], name) != 0)
        function++;
    return function;
}

static function_id find_watched(const char *name) {
    function_id function = find(name);
    if (function == FUNCTION_COUNT)
        test_fail("the spy does not watch %s", name);
    return function;
}

static PFN_vkVoidFunction wrap(const char *name, PFN_vkVoidFunction original) {
    function_id function = find(name);
    if (!original || function == FUNCTION_COUNT)
        return original;
    extensions[function] = original;
    return wrappers[function];
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL spy_get_device_proc_addr(VkDevice device,
                                                                         const char *name) {
    return wrap(name, real_get_device_proc_addr(device, name));
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL spy_get_instance_proc_addr(VkInstance instance,
                                                                    const char *name) {
    if (!real_get_instance_proc_addr)
        test_fail("the Vulkan loader, " VKPI_LOADER_NAME ", is not installed");
    if (strcmp(name, "vkGetDeviceProcAddr") == 0)
        return (PFN_vkVoidFunction)spy_get_device_proc_addr;
    return wrap(name, real_get_instance_proc_addr(instance, name));
}

void spy_reset(void) {
    for (size_t k = 0; k < FUNCTION_COUNT; k++)
        calls[k] = 0;
    spy_fail(NULL, 0, VK_SUCCESS);
}

uint64_t spy_calls(const char *name) {
    return calls[find_watched(name)];
}

void spy_fail(const char *name, uint64_t nth, VkResult error) {
    function_to_fail = name ? find_watched(name) : ANY_FUNCTION;
    failure = error;
    failed_function = NULL;
    calls_until_failure = (int64_t)nth;
}

const char *spy_failed_function(void) {
    return failed_function;
}

void spy_observe(const char *name, PFN_vkVoidFunction observer) {
    observers[find_watched(name)] = observer;
}

void spy_remove_observers(void) {
    for (size_t k = 0; k < FUNCTION_COUNT; k++)
        observers[k] = (PFN_vkVoidFunction)NULL;
}

bool spy_is_in_call(void) {
    return depth > 0;
}
