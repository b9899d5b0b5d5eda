/* The vkprim tool: parse a request, plan it, run it, deliver the results. */
#include "base/pool.h"
#include "base/progress.h"
#include "base/shrinkage.h"
#include "base/staging.h"
#include "base/utf8.h"
#include "cli/help.h"
#include "commands/commands.h"

#include "engine/device_choice.h"
#include "system/system.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

static bool print_text(struct plan *plan, const struct request *request) {
    const char *text = NULL;
    if (!succeeded(GIVEN(request, EXPLAIN) ? vkp_merger_explain(plan->merger, &text)
                                           : vkp_merger_source(plan->merger, &text)))
        return false;
    progress_stop();
    fputs(utf8_escape(text), stdout);
    return true;
}

static bool print_stats(struct plan *plan, double microseconds) {
    vkp_merger_info info;
    if (!succeeded(vkp_merger_get_info(plan->merger, &info)))
        return false;
    vkp_context_stats stats = vkp_context_get_stats(plan->context);
    fprintf(stderr,
            "device: %s\nmembers: %u\ndispatches: %u\nbarriers: %u\nelements: %" PRIu64
            "\nworkgroups: %" PRIu64 "\nscratch_bytes: %" PRIu64 "\nshaders_compiled: %" PRIu64
            "\ncompiler_started: %d\ndevice_us: %.3f\n",
            vkp_context_device(plan->context)->name, info.members, info.dispatches, info.barriers,
            info.total_size, info.workgroups, info.scratch_size, stats.shaders_compiled,
            stats.compiler_started, microseconds);
    return true;
}

static bool execute(struct plan *plan, const struct request *request) {
    plan_begin_step(plan, NULL);
    if (!request->command->plan(plan, request) || !plan_finish(plan))
        return false;
    if (GIVEN(request, EXPLAIN) || GIVEN(request, EMIT_GLSL))
        return print_text(plan, request);

    /* The first run is not timed, since drivers finish compiling in it. */
    bool timed = GIVEN(request, STATS) || GIVEN(request, REPEAT);
    double microseconds = 0;
    if (!plan_run(plan) ||
        (timed && !plan_time(plan, request->repeat ? (uint32_t)request->repeat : 1, &microseconds)))
        return false;
    /* The cache is saved first, since printing into a pipe that has closed ends the process. */
    plan_save_cache(plan);
    if (!shrinkage_check() || !results_deliver(&plan->results, &plan->memory))
        return false;
    progress_stop();
    if (request->command->report && !request->command->report(plan))
        return false;
    return !GIVEN(request, STATS) || print_stats(plan, microseconds);
}

static bool flush_stdout(void) {
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           FAIL("cannot write stdout: %s", strerror(errno));
}

static int finish(bool ok) {
    progress_stop();
    return ok && flush_stdout() ? EXIT_SUCCESS : failure_report();
}

static void advise_on_types(const struct request *request, const char *other_device) {
    option_set options =
        request->command->plan == plan_job ? ~(option_set)0 : request->command->options;
    if (options & OPT(TYPE))
        failure_advise("for text, give a type that the device has, as in --type f32 or --type i32");
    if (GIVEN(request, BY))
        failure_advise("--index-type sets that of the keys");
    if (options & OPT(ACC))
        failure_advise("--acc sets the result's, as in --acc i32");
    if (other_device)
        failure_advise("--device %s has more types", other_device);
}

/* Nothing is delivered before the end, so a run that fails for a type can start anew elsewhere. */
static bool execute_somewhere(struct plan *plan, const struct request *request,
                              struct plan_options options) {
    bool may_choose = !options.device;
    while (!execute(plan, request)) {
        if (!failure_is_missing_feature())
            return false;
        options.device = device_with_more_types(vkp_context_device(plan->context)->types);
        if (!may_choose || !options.device) {
            advise_on_types(request, options.device);
            return false;
        }
        if (!plan_reopen(plan, &options))
            return false;
    }
    return true;
}

static int run_on_device(const struct request *request) {
    const char *device = GIVEN(request, DEVICE) ? TEXT(request, DEVICE) : getenv("VKPRIM_DEVICE");
    struct plan_options options = {.device = device && *device ? device : NULL,
                                   .separate = GIVEN(request, SEPARATE),
                                   .use_cache = !GIVEN(request, NO_CACHE)};
    if (!staging_watch_signals())
        return finish(false);
    progress_start();
    struct plan plan;
    bool ok = plan_open(&plan, &options) && execute_somewhere(&plan, request, options);
    /* An input that shrank is the likely cause of any other failure, so its message wins. */
    if (!ok)
        shrinkage_check();
    int status = finish(ok);
    plan_close(&plan);
    return status;
}

static int run(int count, char *const *words) {
    struct request request = {.directory = ""};
    const struct arguments *arguments = &request.arguments;
    if (!options_parse(count, words, &request.arguments))
        return finish(false);
    if (GIVEN(&request, VERSION)) {
        printf("vkprim %d.%d.%d\n", VKP_VERSION_MAJOR, VKP_VERSION_MINOR, VKP_VERSION_PATCH);
        return finish(true);
    }
    if (GIVEN(&request, HELP) && !arguments->command) {
        help_print_overview();
        return finish(true);
    }
    if (!request_find_command(&request))
        return finish(false);
    if (GIVEN(&request, HELP)) {
        help_print_command(request.command);
        return finish(true);
    }
    if (!request_check(&request))
        return finish(false);
    return request.command->plan ? run_on_device(&request) : finish(request.command->report(NULL));
}

int main(int argc, char **argv) {
    system_start();
    int status = run(argc > 0 ? argc - 1 : 0, argv + 1);
    pool_release();
    return status;
}
