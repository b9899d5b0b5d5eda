#include <stdio.h>
#include <vkprim/vkprim.h>

int main(void) {
    uint32_t numbers[] = {1, 2, 3, 4}, sum = 0;
    vkp_buffer_desc in_desc = {.size = sizeof numbers, .data = numbers};
    vkp_buffer_desc out_desc = {.size = sizeof sum};
    vkp_context *context = NULL;
    vkp_buffer *in = NULL, *out = NULL;
    bool ok = vkp_context_create(NULL, &context) == VKP_OK &&
              vkp_buffer_create(context, &in_desc, &in) == VKP_OK &&
              vkp_buffer_create(context, &out_desc, &out) == VKP_OK;
    if (ok) {
        vkp_reduce_desc add = {.input = vkp_buffer_view(in, VKP_U32),
                               .output = vkp_buffer_view(out, VKP_U32)};
        ok = vkp_reduce(context, &add) == VKP_OK &&
             vkp_buffer_download(out, 0, &sum, sizeof sum) == VKP_OK;
    }
    if (ok)
        printf("sum = %u\n", sum);
    else
        fprintf(stderr, "%s\n", vkp_last_error());
    vkp_buffer_destroy(in);
    vkp_buffer_destroy(out);
    vkp_context_destroy(context);
    return sum == 10 ? 0 : 1;
}
