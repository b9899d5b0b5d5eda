/* What generating shaders needs to know about a device. Plain data, so that it needs none. */
#ifndef VKPI_TUNING_PROFILE_H
#define VKPI_TUNING_PROFILE_H

#include <vkprim/context.h>

/* The feature, the structure of vkp_requirements that holds it, and its name there. */
#define VKPI_FEATURES(X)                                                                           \
    X(VKPI_DEVICE_ADDRESS, vulkan12, bufferDeviceAddress)                                          \
    X(VKPI_INT64, features.features, shaderInt64)                                                  \
    X(VKPI_STORAGE8, vulkan12, storageBuffer8BitAccess)                                            \
    X(VKPI_INT8, vulkan12, shaderInt8)                                                             \
    X(VKPI_STORAGE16, vulkan11, storageBuffer16BitAccess)                                          \
    X(VKPI_INT16, features.features, shaderInt16)                                                  \
    X(VKPI_FLOAT16, vulkan12, shaderFloat16)                                                       \
    X(VKPI_FLOAT64, features.features, shaderFloat64)                                              \
    X(VKPI_ATOMICS64, vulkan12, shaderBufferInt64Atomics)                                          \
    X(VKPI_FULL_SUBGROUPS, subgroup_size_control, computeFullSubgroups)

#define VKPI_FEATURE_ENUMERATOR(feature, structure, name) feature,
typedef enum vkpi_feature {
    VKPI_FEATURES(VKPI_FEATURE_ENUMERATOR) VKPI_FEATURE_COUNT
} vkpi_feature;

typedef uint32_t vkpi_features;
#define VKPI_BIT(feature) (1U << (feature))
#define VKPI_ESSENTIAL_FEATURES (VKPI_BIT(VKPI_DEVICE_ADDRESS) | VKPI_BIT(VKPI_INT64))

/* The Vulkan name of the first feature in a set that is not empty. */
const char *vkpi_feature_name(vkpi_features features);
vkpi_features vkpi_type_features(vkp_type type);

enum {
    VKPI_MAX_STATE_WORDS = 32,
    VKPI_PLAIN_SHARED_WORDS = 2048 /* what any stage of the usual workgroup size may count on */
};

/* Choices that change speed and the order of float additions, and nothing else. */
typedef struct vkpi_policy {
    uint32_t workgroup_size;
    uint32_t chunk_words;        /* of the widest load */
    uint32_t pack_bytes;         /* adjacent bytes that a thread loads */
    uint32_t batch_bytes;        /* that a thread has in flight */
    uint32_t reduce_runs_from;   /* elements from which threads take runs, not adjacent packs; 0 for
                                    never */
    uint32_t reduce_tile_bytes;  /* at most */
    uint32_t reduce_spread;      /* tiles grow only once there are this many */
    uint32_t reduce_single_tile; /* elements that are not worth splitting */
    uint32_t partials_per_thread;
    uint32_t batches_per_tile;         /* of stages that treat each element alone */
    uint32_t gather_depth;             /* units that a thread has in flight */
    uint32_t gather_window_bytes;      /* 0 for no three-pass gather */
    uint64_t gather_windowed_from;     /* records, and as many indices */
    uint32_t gather_groups_per_window; /* with fewer, too many windows are in use at once */
    uint32_t gather_workgroup_size;
    uint32_t gather_items;
    uint32_t fold_unroll;
    uint32_t scan_words; /* of state that a thread holds */
    uint32_t select_words;
    bool ballots_are_fast; /* faster than shuffles */
    uint32_t scan_rounds;
    bool scan_by_ticket;    /* the device does not start workgroups in order */
    uint32_t scan_spins;    /* polls of a missing entry before computing it */
    uint32_t scan_disorder; /* bits flipped in each tile's number */
    uint32_t sort_workgroup_size;
    uint32_t sort_tile;
} vkpi_policy;

typedef struct vkpi_profile {
    vkpi_features features;
    bool is_cpu;
    bool loops_are_capped; /* each invocation's loops share a budget of 65,535 steps */
    uint32_t subgroup_size;
    VkSubgroupFeatureFlags subgroup_operations;
    bool uses_subgroups;
    /* Sums of the float widths (16, 32, 64) for which an execution mode can be set. */
    uint32_t preserving_widths; /* signed zeros, infinities and NaN */
    uint32_t rounding_widths;   /* to nearest even */
    uint32_t max_workgroup_size;
    uint32_t max_shared_words;
    uint32_t max_groups_x;
    uint32_t push_size;
    vkpi_policy policy;
} vkpi_profile;

/* Completes a profile that holds the device's facts. tuning is vkp_tuning_flag bits. */
void vkpi_profile_tune(vkpi_profile *profile, uint32_t tuning);

static inline bool vkpi_supports_type(const vkpi_profile *profile, vkp_type type) {
    return (vkpi_type_features(type) & ~profile->features) == 0;
}

/* The subgroups of a shader with this workgroup size: their size, and whether they are real. */
uint32_t vkpi_subgroup_size(const vkpi_profile *profile, uint32_t workgroup_size);
bool vkpi_uses_subgroups(const vkpi_profile *profile, uint32_t workgroup_size);

#endif
