/* sum [--save FILE | --load FILE]: prints the sum of 1 to 100, with its shader cache in FILE. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vkprim/vkprim.h>

enum {
    COUNT = 100
};

static unsigned char cache[1 << 20];

static void check(vkp_result result) {
    if (result != VKP_OK) {
        fprintf(stderr, "%s: %s\n", vkp_result_text(result), vkp_last_error());
        exit(EXIT_FAILURE);
    }
}

static FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    return file;
}

static void load_cache(vkp_context *context, const char *path) {
    FILE *file = open_file(path, "rb");
    size_t size = fread(cache, 1, sizeof cache, file);
    fclose(file);
    check(vkp_cache_load(context, cache, size, NULL));
}

static void save_cache(vkp_context *context, const char *path) {
    size_t size;
    check(vkp_cache_save(context, cache, sizeof cache, &size));
    FILE *file = open_file(path, "wb");
    fwrite(cache, 1, size, file);
    fclose(file);
}

static uint32_t sum_on_device(vkp_context *context) {
    uint32_t numbers[COUNT + 1] = {0};
    for (uint32_t i = 1; i <= COUNT; i++)
        numbers[i] = i;
    vkp_buffer *buffer;
    check(vkp_buffer_create(context, &(vkp_buffer_desc){.size = sizeof numbers, .data = numbers},
                            &buffer));
    vkp_view all = vkp_buffer_view(buffer, VKP_U32);
    check(vkp_reduce(context, &(vkp_reduce_desc){.input = vkp_view_slice(all, 1, COUNT),
                                                 .output = vkp_view_slice(all, 0, 1)}));
    uint32_t sum;
    check(vkp_buffer_download(buffer, 0, &sum, sizeof sum));
    vkp_buffer_destroy(buffer);
    return sum;
}

int main(int argc, char **argv) {
    const char *option = argc == 3 ? argv[1] : "";
    vkp_context *context;
    check(vkp_context_create(&(vkp_context_desc){.device = getenv("VKPRIM_DEVICE")}, &context));
    if (strcmp(option, "--load") == 0)
        load_cache(context, argv[2]);
    printf("%u\n", sum_on_device(context));
    if (strcmp(option, "--save") == 0)
        save_cache(context, argv[2]);
    vkp_context_destroy(context);
    return 0;
}
