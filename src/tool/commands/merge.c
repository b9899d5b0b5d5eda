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

/* Every word after the first is a name. */
static bool declare_temporaries(struct plan *plan, const struct job_command *line,
                                const char *directory) {
    if (line->word_count == 1)
        return FAIL_USAGE(TEMPORARY_KEYWORD " needs one or more names");
    for (int i = 1; i < line->word_count; i++) {
        const char *name = line->words[i];
        if (*name == '\0' || *name == '-')
            return FAIL_USAGE("%s cannot name a temporary", span_quote(span_of(name)));
        if (!files_declare_temporary(&plan->files, path_from(directory, name)))
            return false;
    }
    return true;
}

static bool plan_line(struct plan *plan, const struct job_command *line, struct request *request) {
    if (strcmp(line->words[0], TEMPORARY_KEYWORD) == 0)
        return declare_temporaries(plan, line, request->directory);
    return job_line_parse(line, request) && request->command->plan(plan, request);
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
        if (!ok || !plan_line(plan, &line, &request)) {
            faults_label(request.label);
            return false;
        }
    }
}

bool plan_job(struct plan *plan, const struct request *request) {
    struct contents contents;
    if (!files_read_job(&plan->files, request->arguments.operand, &contents))
        return false;
    bool ok = plan_lines(plan, request->arguments.operand, contents_text(&contents));
    contents_free(&contents);
    return ok;
}
