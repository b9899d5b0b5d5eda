// In a user's kernel, name[index] becomes name(k_index(index)).value. This declares that function.
#define K_VIEW(name, view, type, alignment, access) \
    layout(buffer_reference, buffer_reference_align = alignment) access buffer \
        VKP_JOIN(view, _pointer) { type value; }; \
    VKP_JOIN(view, _pointer) name(uint64_t index) { \
        return VKP_JOIN(view, _pointer)(vkp_checked_address(view, index, k_position)); \
    } \
    int64_t VKP_JOIN(name, _length)() { return int64_t(view.count); }

uint64_t k_position;

// Overloads instead of a conversion, so that a float index does not compile.
uint64_t k_index(int index) { return uint64_t(index); }
uint64_t k_index(uint index) { return uint64_t(index); }
uint64_t k_index(int64_t index) { return uint64_t(index); }
uint64_t k_index(uint64_t index) { return index; }
