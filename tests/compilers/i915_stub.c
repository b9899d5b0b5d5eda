/* Preloaded, this stands in for an Intel GPU's kernel driver, since Debian has no shim for it.
 * Mesa then compiles pipelines, and runs nothing. I915_STUB_DEVICE is the GPU's PCI id in hex, of
 * one with the design of Tiger Lake: later ones need more answers.
 *
 * The structures are those of libdrm and of the kernel, as far as they are used. */
#define _GNU_SOURCE

#include <errno.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    INTEL_VENDOR_ID = 0x8086,
    RENDER_NODE = 2,
    DRM_IOCTL_TYPE = 'd',
    PARAMETER_CHIPSET_ID = 4,
    CONTEXT_ADDRESS_SPACE = 3,
    QUERY_TOPOLOGY = 1
};

typedef enum request_number {
    GET_VERSION = 0x00,
    GET_CAPABILITY = 0x0C,
    EXPORT_BUFFER = 0x2D,
    GET_PARAMETER = 0x46,
    CREATE_BUFFER = 0x5B,
    MAP_BUFFER = 0x5E,
    CREATE_CONTEXT = 0x6D,
    GET_CONTEXT_PARAMETER = 0x74,
    QUERY = 0x79,
    CREATE_SYNC_OBJECT = 0xBF
} request_number;

typedef struct pci_bus {
    uint16_t domain;
    uint8_t bus, device, function;
} pci_bus;

typedef struct pci_identity {
    uint16_t vendor, device, subvendor, subdevice;
    uint8_t revision;
} pci_identity;

typedef struct drm_device {
    const char *const *nodes;
    int available_nodes;
    int bus_type; /* 0 is PCI */
    const pci_bus *bus;
    const pci_identity *identity;
} drm_device;

typedef struct version_request {
    int major, minor, patch;
    struct {
        size_t length;
        char *bytes;
    } texts[3]; /* the name, a date and a description */
} version_request;

typedef struct capability_request {
    uint64_t capability, value;
} capability_request;

typedef struct parameter_request {
    int32_t parameter;
    int *value;
} parameter_request;

typedef struct buffer_request {
    uint64_t size;
    uint32_t handle;
} buffer_request;

typedef struct map_request {
    uint32_t handle, padding;
    uint64_t offset, size;
    void *address;
} map_request;

typedef struct context_request {
    uint32_t context, size;
    uint64_t parameter, value;
} context_request;

typedef struct query_item {
    uint64_t id;
    int32_t length; /* 0 asks for it, and a negative one is an error */
    uint32_t flags;
    void *data;
} query_item;

typedef struct query_request {
    uint32_t count, flags;
    query_item *items;
} query_request;

typedef struct topology {
    uint16_t flags, slices, subslices, units_per_subslice;
    uint16_t subslice_offset, subslice_stride, unit_offset, unit_stride;
    uint8_t slice_mask, subslice_mask;
    uint16_t unit_masks[6];
} topology;

static uint16_t device_id(void) {
    const char *id = getenv("I915_STUB_DEVICE");
    return id ? (uint16_t)strtoul(id, NULL, 16) : 0;
}

static drm_device *the_device(void) {
    /* Any character device that can be opened will do. */
    static const char *const nodes[] = {[RENDER_NODE] = "/dev/zero"};
    static const pci_bus bus;
    static pci_identity identity = {.vendor = INTEL_VENDOR_ID};
    static drm_device device = {nodes, 1 << RENDER_NODE, 0, &bus, &identity};
    identity.device = device_id();
    return &device;
}

int drmGetDevices2(uint32_t flags, drm_device **devices, int capacity) {
    (void)flags;
    if (devices && capacity > 0)
        devices[0] = the_device();
    return 1;
}

int drmGetDevice2(int descriptor, uint32_t flags, drm_device **device) {
    (void)descriptor;
    return drmGetDevices2(flags, device, 1) - 1;
}

void drmFreeDevice(drm_device **device) {
    *device = NULL;
}

void drmFreeDevices(drm_device **devices, int count) {
    (void)devices;
    (void)count;
}

static void tell_version(version_request *version) {
    static const char name[4] = {'i', '9', '1', '5'};
    for (size_t i = 0; i < sizeof version->texts / sizeof version->texts[0]; i++) {
        if (version->texts[i].length >= sizeof name)
            memcpy(version->texts[i].bytes, name, sizeof name);
        version->texts[i].length = sizeof name;
    }
}

static void tell_parameter(const parameter_request *request) {
    *request->value = request->parameter == PARAMETER_CHIPSET_ID ? device_id() : 1;
}

static void tell_context_parameter(context_request *request) {
    request->value = request->parameter == CONTEXT_ADDRESS_SPACE ? UINT64_C(1) << 48 : 0;
}

/* Mesa does without the other queries, as on an old kernel. */
static void tell_topology(const query_request *request) {
    static const topology units_96 = {
        .slices = 1,
        .subslices = 6,
        .units_per_subslice = 16,
        .subslice_offset = 1,
        .subslice_stride = 1,
        .unit_offset = 2,
        .unit_stride = 2,
        .slice_mask = 1,
        .subslice_mask = 0x3F,
        .unit_masks = {0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF}};
    for (query_item *item = request->items; item < request->items + request->count; item++) {
        if (item->id == QUERY_TOPOLOGY && item->length >= (int32_t)sizeof units_96)
            memcpy(item->data, &units_96, sizeof units_96);
        item->length = item->id == QUERY_TOPOLOGY ? (int32_t)sizeof units_96 : -EINVAL;
    }
}

/* Nothing reads a buffer, so each mapping of it may be memory of its own. */
static int map_buffer(map_request *request) {
    request->address = mmap(NULL, request->size, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return request->address == MAP_FAILED ? -1 : 0;
}

static int answer(request_number number, void *argument) {
    static atomic_uint handles;
    switch (number) {
    case GET_VERSION:
        tell_version(argument);
        return 0;
    case GET_CAPABILITY:
        ((capability_request *)argument)->value = 1;
        return 0;
    case GET_PARAMETER:
        tell_parameter(argument);
        return 0;
    case CREATE_BUFFER:
        ((buffer_request *)argument)->handle = ++handles;
        return 0;
    case MAP_BUFFER:
        return map_buffer(argument);
    case EXPORT_BUFFER:
        /* Were this to succeed, Mesa would close the descriptor that it was not given: stdin. */
        errno = ENOSYS;
        return -1;
    case CREATE_CONTEXT:
    case CREATE_SYNC_OBJECT:
        *(uint32_t *)argument = ++handles;
        return 0;
    case GET_CONTEXT_PARAMETER:
        tell_context_parameter(argument);
        return 0;
    case QUERY:
        tell_topology(argument);
        return 0;
    default:
        return 0;
    }
}

int ioctl(int fd, unsigned long request, ...) {
    va_list arguments;
    va_start(arguments, request);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    if (_IOC_TYPE(request) == DRM_IOCTL_TYPE)
        return answer((request_number)_IOC_NR(request), argument);
    return (int)syscall(SYS_ioctl, fd, request, argument);
}
