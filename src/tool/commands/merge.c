#include "commands/merge.h"

#include "base/path.h"
#include "base/pool.h"
#include "base/progress.h"
#include "commands/commands.h"
#include "engine/faults.h"

#include <inttypes.h>

bool job_line_parse(const struct job_command *line, struct request *request) {
    if (!options_parse(line->word_count, line->words, &request->arguments) ||
        !request_find_command(request))
        return false;
    if (!request->command->in_jobs)
        return FAIL_USAGE("%s cannot be a job line", request->command->name);
    option_set misplaced = request->arguments.given & RUN_OPTIONS;
    if (misplaced)
        return FAIL_USAGE("%s applies to a whole job, so give it to vkprim merge",
                          option_spelling(misplaced));
    return request_check(request);
}

static bool plan_lines(struct plan *plan, const char *path, struct span text) {
    const char *name = path_name(path);
    const char *directory = path_directory(path);
    struct job_reader reader = job_open(text);
    for (;;) {
        struct job_command line;
        bool ok = job_next(&reader, &line);
        if (ok && line.word_count == 0)
            return true;
        struct request request = {.directory = directory,
                                  .label = pool_format("%s:%" PRIu64, name, line.line)};
        progress_phase("planning", name, span_length(text));
        progress_reach((uint64_t)(reader.rest.at - text.at));
        plan_begin_step(plan, request.label);
        if (!ok || !job_line_parse(&line, &request) || !request.command->plan(plan, &request)) {
            faults_label(request.label);
            return false;
        }
    }
}

bool plan_job(struct plan *plan, const struct request *request) {
    struct contents contents;
    if (!contents_read_text(request->arguments.operand, &contents))
        return false;
    bool ok = plan_lines(plan, request->arguments.operand, contents_text(&contents));
    contents_free(&contents);
    return ok;
}
