#include "context/pipelines.h"

#include "base/log.h"
#include "context/context.h"
#include "spirv/capabilities.h"

#include <stdio.h>

enum {
    MAX_THREADS = 4,
    MAX_KINDS_AT_ONCE = 16, /* unless one program has more; a compiler's memory grows with them */
    THREAD_STACK_SIZE = 64 << 20
};

/* The making of one pipeline, or without a place for that only of its shader. */
typedef struct job {
    vkpi_thread thread;
    bool has_thread;
    vkp_context *context;
    const vkpi_program *program;
    vkpi_hash hash;
    vkpi_pipeline **pipeline;
    bool compiled;
    vkp_result result;
    const vkpi_code *culprit;
    char error[VKPI_MESSAGE_CAPACITY];
} job;

static vkp_result create_pipeline(job *j, vkpi_pipeline *pipeline) {
    vkp_context *context = j->context;
    const vkpi_profile *profile = &context->device.physical.profile;
    pipeline->program_hash = j->hash;
    pipeline->shader = vkpi_registry_find(&context->shaders.registry, j->hash);
    if (!pipeline->shader) {
        VKPI_TRY(vkpi_compile_shader(&context->shaders, j->program, j->hash, &pipeline->shader,
                                     &j->culprit));
        j->compiled = true;
    }
    const vkpi_shader *shader = pipeline->shader;
    VKPI_TRY(vkpi_check_capabilities(shader->words, shader->size / sizeof(uint32_t), profile));
    uint32_t workgroup_size = j->program->kinds[0]->head.needs.workgroup.size;
    VKPI_TRY(vkpi_create_pipeline(&context->device, shader->words, shader->size,
                                  vkpi_uses_subgroups(profile, workgroup_size), &pipeline->handle));
    context->pipelines_created++;
    return VKP_OK;
}

/* No lock is held while it compiles, so another thread may make the same pipeline meanwhile. */
static vkp_result add_pipeline(job *j) {
    vkpi_device *device = &j->context->device;
    vkpi_pipeline *added = vkpi_allocate(device->host, sizeof *added);
    if (!added)
        return VKPI_OUT_OF_MEMORY;
    vkp_result result = create_pipeline(j, added);
    if (result == VKP_OK) {
        *j->pipeline = vkpi_registry_add(&j->context->pipelines, &added->program_hash);
        if (*j->pipeline == added)
            return VKP_OK;
        vkpi_destroy_pipeline(device, added->handle);
        result = *j->pipeline ? VKP_OK : VKPI_OUT_OF_MEMORY;
    }
    vkpi_free(device->host, added);
    return result;
}

static void run_job(void *argument) {
    job *j = argument;
    vkpi_shader *shader;
    j->result = j->pipeline ? add_pipeline(j)
                            : vkpi_compile_shader(&j->context->shaders, j->program, j->hash,
                                                  &shader, &j->culprit);
    if (j->result != VKP_OK)
        (void)snprintf(j->error, sizeof j->error, "%s", vkp_last_error());
}

/* Users' code may need a large stack in the driver's compiler, and programs compile faster side by
 * side. But the application's allocator may be called only on the application's threads. */
static void start_job(job *j, bool is_last) {
    bool has_code = false;
    for (uint32_t i = 0; i < j->program->kind_count; i++)
        has_code = has_code || j->program->kinds[i]->head.code ||
                   j->program->kinds[i]->head.step_count > 0;
    j->thread = (vkpi_thread){.work = run_job, .argument = j};
    j->has_thread = (has_code || !is_last) && !j->context->device.host &&
                    vkpi_start_thread(&j->thread, THREAD_STACK_SIZE);
    if (!j->has_thread)
        run_job(j);
}

/* Returns the first failure. */
static vkp_result finish_jobs(job *jobs, size_t count, const vkpi_code **culprit) {
    vkp_result result = VKP_OK;
    for (job *j = jobs; j < jobs + count; j++) {
        if (j->has_thread)
            vkpi_join_thread(&j->thread);
        if (j->compiled)
            vkpi_log(&j->context->options, "compiled a shader of %u kinds", j->program->kind_count);
        if (j->result != VKP_OK && result == VKP_OK) {
            *culprit = j->culprit;
            result = VKPI_FAIL(j->result, "%s", j->error);
        }
    }
    return result;
}

static vkpi_shader *find_shader(vkp_context *context, const vkpi_program *program,
                                vkpi_hash *hash) {
    *hash = vkpi_program_hash(&context->device.physical.profile, program);
    return vkpi_registry_find(&context->shaders.registry, *hash);
}

vkp_result vkpi_get_pipelines(vkp_context *context, const vkpi_program *programs,
                              const vkpi_program *fallbacks, size_t count,
                              vkpi_pipeline **pipelines, const vkpi_code **culprit) {
    job jobs[MAX_THREADS + 1];
    size_t started = 0;
    uint32_t kinds = 0;
    vkpi_hash hash;
    *culprit = NULL;
    for (size_t i = 0; i < count; i++) {
        vkpi_hash fallback;
        bool is_cached = find_shader(context, &programs[i], &hash);
        if (!is_cached && programs[i].chains && !find_shader(context, &fallbacks[i], &fallback)) {
            jobs[started] = (job){.context = context, .program = &fallbacks[i], .hash = fallback};
            start_job(&jobs[started++], false);
        }
        pipelines[i] = vkpi_registry_find(&context->pipelines, hash);
        if (!pipelines[i]) {
            jobs[started] = (job){.context = context,
                                  .program = &programs[i],
                                  .hash = hash,
                                  .pipeline = &pipelines[i]};
            start_job(&jobs[started++], i + 1 == count);
            kinds += programs[i].kind_count;
        }
        if (started >= MAX_THREADS || kinds >= MAX_KINDS_AT_ONCE || i + 1 == count) {
            VKPI_TRY(finish_jobs(jobs, started, culprit));
            started = kinds = 0;
        }
    }
    for (size_t i = 0; i < count; i++) {
        vkpi_shader *fallback =
            programs[i].chains ? find_shader(context, &fallbacks[i], &hash) : NULL;
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): its job has set it. */
        vkpi_note_shader_use(&context->shaders, pipelines[i]->shader);
        if (fallback)
            vkpi_note_shader_use(&context->shaders, fallback);
    }
    return VKP_OK;
}

void vkpi_destroy_pipelines(vkp_context *context) {
    for (size_t i = 0; i < context->pipelines.objects.count; i++)
        vkpi_destroy_pipeline(&context->device,
                              ((const vkpi_pipeline *)context->pipelines.objects.items[i])->handle);
    vkpi_registry_destroy(&context->pipelines);
}
