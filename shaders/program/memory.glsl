// Typed access to device memory.
//
// Lavapipe 26.2 performs a load whose address is the same for all lanes even in a short branch that
// none of them takes. Such a load must then have a harmless address, so choose the address with
// vkp_choose and do not branch around the load.

#input $isolates  no workgroup may read what another wrote in the same dispatch

#define VKP_POINTER(name, type, alignment) \
layout(buffer_reference, buffer_reference_align = alignment) buffer name { type value; };

#define VKP_POINTERS(scalar, vector, size) \
VKP_POINTER(vkp_at_##scalar, scalar, size) \
VKP_POINTER(vkp_at_##vector##2, vector##2, size) \
VKP_POINTER(vkp_at_##vector##3, vector##3, size) \
VKP_POINTER(vkp_at_##vector##4, vector##4, size)

VKP_POINTERS(int8_t, i8vec, 1)
VKP_POINTERS(uint8_t, u8vec, 1)
VKP_POINTERS(int16_t, i16vec, 2)
VKP_POINTERS(uint16_t, u16vec, 2)
VKP_POINTERS(float16_t, f16vec, 2)
VKP_POINTERS(int, ivec, 4)
VKP_POINTERS(uint, uvec, 4)
VKP_POINTERS(float, vec, 4)
VKP_POINTERS(int64_t, i64vec, 8)
VKP_POINTERS(uint64_t, u64vec, 8)
VKP_POINTERS(double, dvec, 8)
VKP_POINTER(vkp_at_mat4, mat4, 4)
VKP_POINTER(vkp_aligned_long, VKPI_LONG, 8)
VKP_POINTER(vkp_aligned_uvec4, uvec4, 16)

// The value of that type at an address. It can be assigned to.
#define VKP_AT(type, address) vkp_at_##type(address).value

struct vkp_view { Address address; Position count; uint stride; };

Address vkp_element(const vkp_view view, const Position i) { return vkp_skip(view.address, i, view.stride); }

// Element first + offset. If first is the same for all threads, this costs one multiply-add.
Address vkp_element_after(const vkp_view view, const Position first, const uint offset) {
    return vkp_skip(vkp_element(view, first), offset, view.stride);
}

// A chunk is 1, 2 or 4 words that are aligned to their size, and that one instruction moves.
uvec4 vkp_load_1_words(const Address at) { return uvec4(VKP_AT(uint, at), 0, 0, 0); }
uvec4 vkp_load_2_words(const Address at) { return uvec4(vkp_words_of(vkp_aligned_long(at).value), 0, 0); }
uvec4 vkp_load_4_words(const Address at) { return vkp_aligned_uvec4(at).value; }
void vkp_store_1_words(const Address at, const uvec4 chunk) { VKP_AT(uint, at) = chunk.x; }
void vkp_store_2_words(const Address at, const uvec4 chunk) { vkp_aligned_long(at).value = vkp_long_of(chunk.xy); }
void vkp_store_4_words(const Address at, const uvec4 chunk) { vkp_aligned_uvec4(at).value = chunk; }

// Words that workgroups of one dispatch pass to each other are always accessed atomically. Other
// accesses may be served by a cache that is not coherent between workgroups. Where workgroups are
// isolated, a barrier between dispatches lies between the two.
#if $isolates
#define VKP_ISOLATES
uint vkp_receive(const Address at) { return VKP_AT(uint, at); }
void vkp_send(const Address at, const uint word) { VKP_AT(uint, at) = word; }
#else
uint vkp_receive(const Address at) { return atomicLoad(VKP_AT(uint, at), gl_ScopeDevice, 0, 0); }
void vkp_send(const Address at, const uint word) { atomicStore(VKP_AT(uint, at), word, gl_ScopeDevice, 0, 0); }
#endif
