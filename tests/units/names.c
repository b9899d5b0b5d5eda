/* The work on the names in users' helpers grows in step with their number. */
#include "imagined_device.h"
#include "support/harness.h"
#include "user/compilation.h"

#include <stdatomic.h>

static atomic_ullong comparisons;

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names */
int __real_memcmp(const void *a, const void *b, size_t size);
int __wrap_memcmp(const void *a, const void *b, size_t size);

int __wrap_memcmp(const void *a, const void *b, size_t size) {
    comparisons++;
    return __real_memcmp(a, b, size);
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

static uint64_t comparisons_for(int constants) {
    imagined_device *device = imagine_device(NEW_LAVAPIPE);
    vkpi_text helpers = {0};
    vkpi_text spirv = {0};
    for (int k = 0; k < constants; k++)
        vkpi_text_print(&helpers, "#define M%05d %d\nconst int C%05d = M%05d;\n", k, k, k, k);
    vkp_map_desc map = {.input = imagine_view(VKP_I32, 9),
                        .fusion = {.map = "x + C00007", .helpers = helpers.items},
                        .output = imagine_view(VKP_I32, 9)};
    comparisons = 0;
    assert_ok(plan_member(device, &vkpi_map_primitive, &map));
    assert_ok(vkpi_compile_code(&device->toolchain.compiler, &device->profile,
                                (vkpi_code_use){device->members.items[0]->code,
                                                device->members.items[0]->code->walks.walked},
                                &spirv));
    vkpi_text_free(&helpers);
    vkpi_text_free(&spirv);
    forget_device(device);
    return comparisons;
}

TEST(four_times_the_constants_take_about_four_times_the_work) {
    comparisons_for(8); /* the compiler's own start is not counted */
    uint64_t few = comparisons_for(2000);
    assert_in_range(comparisons_for(8000), few, 6 * few);
}

RUN_TESTS(CASE(four_times_the_constants_take_about_four_times_the_work))
