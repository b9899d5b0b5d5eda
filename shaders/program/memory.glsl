// Typed access to device addresses.
//
// Lavapipe 26.2 performs a load whose address is the same for all lanes even in a short branch that
// none of them takes. So such a load must have a harmless address then: select it, do not branch.

#define VKP_POINTER(name, type, alignment) \
    layout(buffer_reference, buffer_reference_align = alignment) buffer name { type value; };

#define VKP_POINTERS(scalar, vector, size) \
    VKP_POINTER(vkp_at_##scalar, scalar, size) \
    VKP_POINTER(VKP_JOIN(vkp_at_##vector, 2), vector##2, size) \
    VKP_POINTER(VKP_JOIN(vkp_at_##vector, 3), vector##3, size) \
    VKP_POINTER(VKP_JOIN(vkp_at_##vector, 4), vector##4, size)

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
VKP_POINTER(vkp_aligned_uvec4, uvec4, 16)

struct vkp_view {
    uint64_t address;
    uint64_t count;
    uint stride;
};

uint64_t vkp_address(vkp_view view, uint64_t i) { return view.address + i * view.stride; }

// Apart from a uniform first, the offset costs one multiply-add.
uint64_t vkp_address(vkp_view view, uint64_t first, uint offset) {
    return vkp_address(view, first) + uint64_t(offset) * view.stride;
}

#define VKP_AT(type, address) VKP_JOIN(vkp_at_, type)(address).value

// A chunk is 1, 2 or 4 words (a constant), aligned to its size and moved by one instruction.
uvec4 vkp_load_chunk(uint64_t address, uint words) {
    if (words == 4)
        return vkp_aligned_uvec4(address).value;
    if (words == 2)
        return uvec4(unpackUint2x32(VKP_AT(uint64_t, address)), 0, 0);
    return uvec4(VKP_AT(uint, address), 0, 0, 0);
}

void vkp_store_chunk(uint64_t address, uint words, uvec4 chunk) {
    if (words == 4)
        vkp_aligned_uvec4(address).value = chunk;
    else if (words == 2)
        VKP_AT(uint64_t, address) = packUint2x32(chunk.xy);
    else
        VKP_AT(uint, address) = chunk.x;
}

// Words that workgroups of one dispatch pass to each other are always accessed atomically: other
// accesses may be served by a cache that is not coherent between them.
uint vkp_receive(uint64_t address) {
    return atomicLoad(VKP_AT(uint, address), gl_ScopeDevice, 0, 0);
}

void vkp_send(uint64_t address, uint word) {
    atomicStore(VKP_AT(uint, address), word, gl_ScopeDevice, 0, 0);
}

// For a view of 32- or 64-bit integers whose size is known only at run time.
void vkp_store_integer(uint64_t address, uint size, uint64_t value) {
    if (size == 8)
        VKP_AT(uint64_t, address) = value;
    else
        VKP_AT(uint, address) = uint(value);
}
