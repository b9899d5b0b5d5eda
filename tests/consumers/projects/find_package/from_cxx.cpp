// The headers' macros and inline functions in C++. Braces refuse any narrowing.
#include <cstdio>
#include <vkprim/vkprim.h>

static_assert(VKP_BYTES(1) == VKP_BYTE && VKP_BYTES(0) == 0);
static_assert(VKP_BYTES(VKP_MAX_RECORD_SIZE + 1) == 0);
static_assert(VKP_MAX_SORT_COUNT < VKP_MAX_COUNT && VKP_MAX_KINDS < VKP_MAX_MEMBERS);

#define RESULT(name, text) name,
constexpr vkp_result results[] = {VKP_RESULTS(RESULT)};
static_assert(results[0] == VKP_OK);

int main(int argc, char **) {
    const vkp_type vector{VKP_VECTOR(VKP_F32, argc + 2)};
    const vkp_type record{VKP_BYTES(sizeof(double) * static_cast<size_t>(argc))};
    std::puts(vkp_type_name(vkp_type_scalar(vector)));
    bool right = vkp_type_components(vector) == 3 && vkp_type_size(record) == 8 &&
                 vkp_type_is_float(vector) && !vkp_type_is_integer(record) &&
                 vkp_type_is_signed(VKP_I8);
    return right ? 0 : 1;
}
