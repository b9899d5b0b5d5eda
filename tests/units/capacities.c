/* With a count on the device, a large view must not cost workgroups in proportion. */
#include "imagined_device.h"
#include "support/harness.h"

typedef enum work {
    MAPPING,
    SUMMING,
    GATHERING,
    A_KERNEL,
    WORK_COUNT
} work;

static vkp_result plan_work(imagined_device *device, work which, uint64_t capacity,
                            vkp_view count) {
    vkp_view x = imagine_view(VKP_U32, capacity);
    vkp_view y = imagine_view(VKP_U32, capacity);
    switch (which) {
    case MAPPING:
        return plan_member(device, &vkpi_map_primitive, &(vkp_map_desc){x, y, .count = count});
    case SUMMING:
        return plan_member(device, &vkpi_reduce_primitive,
                           &(vkp_reduce_desc){x, .output = y, .count = count});
    case GATHERING:
        return plan_member(device, &vkpi_gather_primitive,
                           &(vkp_gather_desc){x, x, y, .single_pass = true, .count = count});
    default:
        return plan_member(
            device, &vkpi_kernel_primitive,
            &(vkp_kernel_desc){"y[i] = 1u;", .views = {{"y", y, VKP_WRITE}}, .count = count});
    }
}

static uint32_t workgroups(device_model model, work which, vkp_view count) {
    imagined_device *device = imagine_device(model);
    assert_ok(plan_work(device, which, 1 << 28, count));
    assert_int_equal(device->plan.commands.count, 1);
    uint32_t groups = device->plan.commands.items[0].push.groups;
    forget_device(device);
    return groups;
}

TEST(a_count_caps_the_workgroups_unless_the_driver_caps_loops) {
    for (device_model model = 0; model < DEVICE_MODELS; model++) {
        for (work which = 0; which < WORK_COUNT; which++) {
            uint32_t counted = workgroups(model, which, imagine_view(VKP_U32, 1));
            uint32_t all = workgroups(model, which, (vkp_view){0});
            if (model == OLD_LAVAPIPE)
                assert_int_equal(counted, all);
            else
                assert_in_range(counted, 1, all / 4);
        }
    }
}

RUN_TESTS(CASE(a_count_caps_the_workgroups_unless_the_driver_caps_loops))
