/* Result codes and error messages. The library never aborts and never prints. */
#ifndef VKPRIM_RESULT_H
#define VKPRIM_RESULT_H

#define VKP_VERSION_MAJOR 0
#define VKP_VERSION_MINOR 2
#define VKP_VERSION_PATCH 0

#ifdef __cplusplus
#define VKP_BEGIN_DECLS extern "C" {
#define VKP_END_DECLS }
#else
#define VKP_BEGIN_DECLS
#define VKP_END_DECLS
#endif

/* A caller needs no dllimport, since the library exports only functions. */
#if defined(VKP_BUILDING_DLL) && defined(_WIN32)
#define VKP_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define VKP_API __attribute__((visibility("default")))
#else
#define VKP_API
#endif

VKP_BEGIN_DECLS

#define VKP_RESULTS(X)                                                                             \
    X(VKP_OK, "success")                                                                           \
    X(VKP_ERROR_ARGUMENT, "an argument is missing or makes no sense")                              \
    X(VKP_ERROR_VIEW, "a view is null, misaligned, too short or outside its buffer")               \
    X(VKP_ERROR_TYPE, "the types do not fit together")                                             \
    X(VKP_ERROR_OVERLAP, "an output overlaps another view of the same member")                     \
    X(VKP_ERROR_FEATURE, "a Vulkan feature is not enabled")                                        \
    X(VKP_ERROR_LIMIT, "a stated limit is exceeded")                                               \
    X(VKP_ERROR_STATE, "the merger is not built")                                                  \
    X(VKP_ERROR_COMPILE, "GLSL does not compile")                                                  \
    X(VKP_ERROR_NOT_CACHED, "a shader is not in the cache and may not be compiled")                \
    X(VKP_ERROR_INDEX, "an index is outside its view")                                             \
    X(VKP_ERROR_OFFSETS, "segment offsets fall or pass the end")                                   \
    X(VKP_ERROR_CAPACITY, "the output is too small for the results")                               \
    X(VKP_ERROR_LOOP_BUDGET, "the driver ended a loop early")                                      \
    X(VKP_ERROR_NO_DEVICE, "there is no suitable Vulkan device")                                   \
    X(VKP_ERROR_HOST_MEMORY, "out of host memory")                                                 \
    X(VKP_ERROR_DEVICE_MEMORY, "out of device memory")                                             \
    X(VKP_ERROR_DEVICE_LOST, "the device is lost")                                                 \
    X(VKP_ERROR_TIMEOUT, "the device did not finish in time")                                      \
    X(VKP_ERROR_VULKAN, "a Vulkan call failed")                                                    \
    X(VKP_ERROR_NEGATIVE_COUNT, "a count to expand by is negative")

#define VKP_RESULT_ENUMERATOR(name, text) name,
typedef enum vkp_result {
    VKP_RESULTS(VKP_RESULT_ENUMERATOR)
} vkp_result;
#undef VKP_RESULT_ENUMERATOR

/* What a code means in general. The text is static. */
VKP_API const char *vkp_result_text(vkp_result result);

/* The cause of the calling thread's latest failure, valid until its next call into vkprim. */
VKP_API const char *vkp_last_error(void);

VKP_END_DECLS

#endif
