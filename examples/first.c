#include <stdio.h>
#include <vkprim/vkprim.h>

int main(void) {
    uint32_t numbers[] = {1, 2, 3, 4}, sum = 0;
    vkp_context *context = NULL;
    vkp_buffer *in = NULL, *out = NULL;
    if (vkp_context_create(NULL, &context) ||
        vkp_buffer_create(context, &(vkp_buffer_desc){.size = 16, .data = numbers}, &in) ||
        vkp_buffer_create(context, &(vkp_buffer_desc){.size = 4}, &out) ||
        vkp_reduce(context, &(vkp_reduce_desc){.input = vkp_buffer_view(in, VKP_U32),
                                               .output = vkp_buffer_view(out, VKP_U32)}) ||
        vkp_buffer_download(out, 0, &sum, sizeof sum))
        fprintf(stderr, "%s\n", vkp_last_error());
    else
        printf("sum = %u\n", sum);
    vkp_buffer_destroy(in);
    vkp_buffer_destroy(out);
    vkp_context_destroy(context);
    return sum == 10 ? 0 : 1;
}
