// In a user's kernel, name[index] becomes name(k_index(index)).value. These macros declare that
// function: for a view that is only read, it returns a copy, which cannot be assigned to.
#define K_LENGTH(name, view) \
    int64_t VKP_JOIN(name, _length)() { return int64_t(view.count); }

#define K_READ_VIEW(name, view, type) \
    struct VKP_JOIN(view, _copy) { type value; }; \
    VKP_JOIN(view, _copy) name(uint64_t index) { \
        return VKP_JOIN(view, _copy)(VKP_AT(type, vkp_checked_address(view, index, k_position))); \
    } \
    K_LENGTH(name, view)

// Threads of a workgroup may pass data through a view, which GLSL allows if it is coherent.
#if K_PER_WORKGROUP
#define K_SHARING coherent
#else
#define K_SHARING
#endif

#define K_WRITTEN_VIEW(name, view, type, alignment) \
    layout(buffer_reference, buffer_reference_align = alignment) K_SHARING buffer \
        VKP_JOIN(view, _pointer) { type value; }; \
    VKP_JOIN(view, _pointer) name(uint64_t index) { \
        return VKP_JOIN(view, _pointer)(vkp_checked_address(view, index, k_position)); \
    } \
    K_LENGTH(name, view)

uint64_t k_position;

// Overloads instead of a conversion, so that a float index does not compile.
uint64_t k_index(int index) { return uint64_t(index); }
uint64_t k_index(uint index) { return uint64_t(index); }
uint64_t k_index(int64_t index) { return uint64_t(index); }
uint64_t k_index(uint64_t index) { return index; }
