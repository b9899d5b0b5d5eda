#include "base/pool.h"
#include "commands/operands.h"

#include <vkprim/kernel.h>
#include <vkprim/map.h>

/* The kernel's arrays, in the order of the command line. */
struct kernel_arrays {
    size_t count;
    const struct binding *bindings[VKP_MAX_KERNEL_VIEWS];
    struct array *arrays[VKP_MAX_KERNEL_VIEWS];
    const struct array *first_input;
};

/* An input whose length is still on the device, such as the result of select, has that length read
 * back, since length() and the bounds checks would otherwise use its capacity. */
static bool read_inputs(struct plan *plan, const struct request *request,
                        struct kernel_arrays *kernel) {
    size_t outputs = 0;
    size_t unnamed_outputs = 0;
    for (const struct binding *binding = request->bindings; binding; binding = binding->next) {
        if (binding->option == OPTION_VALUE)
            continue;
        if (kernel->count == VKP_MAX_KERNEL_VIEWS)
            return FAIL_USAGE("a kernel may have at most %d arrays", VKP_MAX_KERNEL_VIEWS);
        struct array **array = &kernel->arrays[kernel->count];
        kernel->bindings[kernel->count++] = binding;
        outputs += binding->option != OPTION_IN;
        unnamed_outputs += !binding->text;
        if (binding->option == OPTION_OUT)
            continue;
        if (!read_binding(plan, request, binding, array) || !plan_make_exact(plan, *array))
            return false;
        if (!kernel->first_input)
            kernel->first_input = *array;
    }
    if (outputs == 0)
        return FAIL_USAGE("kernel needs --out or --inout");
    return !GIVEN(request, OUTPUT) || unnamed_outputs == 1 ||
           FAIL_USAGE("-o needs exactly one --out without a file of its own");
}

/* The shape that n counts, and that outputs have unless they state a length. */
static bool find_domain(const struct request *request, const struct kernel_arrays *kernel,
                        struct layout *domain) {
    if (GIVEN(request, SIZE))
        return layout_make(VKP_U8, 1, &request->size, domain);
    if (!kernel->first_input)
        return FAIL_USAGE("a kernel without inputs needs --size");
    *domain = kernel->first_input->layout;
    return true;
}

/* Null for stdout. */
static const char *destination_of(const struct request *request, const struct binding *binding) {
    return binding->text ? binding->text : TEXT(request, OUTPUT);
}

static bool create_output(struct plan *plan, const struct request *request,
                          const struct binding *binding, vkp_type default_type,
                          const struct layout *domain, struct array **array) {
    vkp_type type = binding->type ? binding->type : default_type;
    struct layout layout;
    if (!type)
        return FAIL_USAGE("--out %s needs a type, as in %s:f32", binding->name, binding->name);
    return (binding->has_count ? layout_make(type, 1, &binding->count, &layout)
                               : layout_make(type, domain->rank, domain->shape, &layout)) &&
           create_zeroed_for(plan, request, destination_of(request, binding), &layout, array);
}

/* The kernel changes a copy, so that other lines and further runs still see the original. */
static bool replace_by_copy(struct plan *plan, const struct request *request,
                            const struct binding *binding, struct array **array) {
    vkp_map_desc copy = {.input = array_view(*array), .name = request->label};
    struct layout layout = (*array)->layout;
    layout.boolean = false;
    if (!create_result_for(plan, request, binding->text, &layout, array))
        return false;
    copy.output = array_view(*array);
    return succeeded(vkp_merger_add_map(plan->merger, &copy));
}

static bool send_outputs(struct plan *plan, const struct request *request,
                         const struct kernel_arrays *kernel) {
    for (size_t i = 0; i < kernel->count; i++) {
        const struct binding *binding = kernel->bindings[i];
        if (binding->option != OPTION_IN &&
            !send_result_to(plan, request, destination_of(request, binding), kernel->arrays[i]))
            return false;
    }
    return true;
}

/* Call before the outputs exist. An output without a type of its own has default_type. */
static bool has_64_bit_array(const struct kernel_arrays *kernel, vkp_type default_type) {
    bool found = is_64_bit(default_type);
    for (size_t i = 0; i < kernel->count; i++) {
        const struct array *input = kernel->arrays[i];
        found |= is_64_bit(input ? input->layout.type : kernel->bindings[i]->type);
    }
    return found;
}

static const char *kernel_name(const struct request *request) {
    const char *file = TEXT(request, BODY_FILE);
    if (file && request->label)
        return pool_format("%s: %s", request->label, file);
    return file ? file : request->label;
}

bool plan_kernel(struct plan *plan, const struct request *request) {
    vkp_kernel_desc desc = {.per_workgroup = GIVEN(request, PER_WORKGROUP),
                            .shared_words = (uint32_t)request->shared,
                            .workgroup_size = (uint32_t)request->workgroup_size,
                            .name = kernel_name(request)};
    struct kernel_arrays kernel = {0};
    struct layout domain;
    if (!read_inputs(plan, request, &kernel) || !find_domain(request, &kernel, &domain))
        return false;
    vkp_type type = kernel.first_input ? kernel.first_input->layout.type : request->type;
    if (!read_values(plan, request, has_64_bit_array(&kernel, type), desc.values,
                     VKP_MAX_KERNEL_VALUES) ||
        !read_glsl(plan, request, OPTION_BODY, OPTION_BODY_FILE, &desc.body) ||
        !read_glsl(plan, request, OPTION_HELPERS, OPTION_HELPERS_FILE, &desc.helpers))
        return false;

    for (size_t i = 0; i < kernel.count; i++) {
        const struct binding *binding = kernel.bindings[i];
        struct array **array = &kernel.arrays[i];
        if (!*array ? !create_output(plan, request, binding, type, &domain, array)
                    : binding->option == OPTION_INOUT &&
                          !replace_by_copy(plan, request, binding, array))
            return false;
        desc.views[i] = (vkp_kernel_view){binding->name, array_view(*array),
                                          binding->option == OPTION_IN ? VKP_READ : VKP_READ_WRITE};
    }
    desc.size = domain.count;
    plan->has_kernel = true;
    /* To the library a size of 0 means the first view's length. */
    bool would_overrun = desc.size == 0 && desc.views[0].view.count > 0;
    return (would_overrun || succeeded(vkp_merger_add_kernel(plan->merger, &desc))) &&
           send_outputs(plan, request, &kernel);
}
