// 64-bit division, which GPUs lack. NVIDIA's driver calls a routine for it, and then takes the
// results of different calls for the same. So compile/divisions.c turns each 64-bit / and % of the
// compiled shader into a call of one of these, which it finds by name.

// Each step takes a slight underestimate of what is left, which is good for 19 bits.
uint64_t vkp_quotient(const uint64_t a, const uint64_t b) {
    float inverse = (1.0 - 1.0 / 1048576.0) / float(b);
    uint64_t quotient = 0;
    uint64_t rest = a;
    VKP_UNROLL(4, step, {
        uint64_t part = uint64_t(float(rest) * inverse);
        quotient += part;
        rest -= part * b;
    })
    return quotient + uint64_t(rest >= b);
}

int64_t vkp_quotient(const int64_t a, const int64_t b) {
    int64_t magnitude = int64_t(vkp_quotient(uint64_t(abs(a)), uint64_t(abs(b))));
    return mix(magnitude, -magnitude, (a ^ b) < 0);
}

#define VKP_VECTOR_QUOTIENT(type, components) \
    type vkp_quotient(const type a, const type b) { \
        type quotient = a; \
        VKP_UNROLL(components, c, quotient[c] = vkp_quotient(a[c], b[c])) \
        return quotient; \
    }

VKP_VECTOR_QUOTIENT(u64vec2, 2)
VKP_VECTOR_QUOTIENT(u64vec3, 3)
VKP_VECTOR_QUOTIENT(u64vec4, 4)
VKP_VECTOR_QUOTIENT(i64vec2, 2)
VKP_VECTOR_QUOTIENT(i64vec3, 3)
VKP_VECTOR_QUOTIENT(i64vec4, 4)

// The compiler drops a function that nothing calls.
void vkp_keep_quotients() {
    vkp_quotient(u64vec2(0), u64vec2(1));
    vkp_quotient(u64vec3(0), u64vec3(1));
    vkp_quotient(u64vec4(0), u64vec4(1));
    vkp_quotient(i64vec2(0), i64vec2(1));
    vkp_quotient(i64vec3(0), i64vec3(1));
    vkp_quotient(i64vec4(0), i64vec4(1));
}
