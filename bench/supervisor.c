#include "supervisor.h"

#include "host.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

bool progress_skip(progress *self) {
    const bool is_done = self->seen < self->begun;
    self->seen += is_done;
    return is_done;
}

bool progress_begin(progress *self, const row *running, unsigned patience_seconds) {
    if (progress_skip(self))
        return false;
    self->begun = ++self->seen;
    self->running = *running;
    alarm(patience_seconds);
    return true;
}

void progress_end(progress *self, bool device_works) {
    alarm(0);
    self->running.name = NULL;
    if (!device_works)
        _exit(EXIT_TO_GO_ON);
}

static void report_death(progress *self, int status) {
    row *running = &self->running;
    figure_note(running->ours.value > 0 ? &running->theirs : &running->ours,
                !WIFSIGNALED(status)          ? "the process ended"
                : WTERMSIG(status) == SIGALRM ? "the case took too long"
                                              : strsignal(WTERMSIG(status)));
    report_row(&self->out, running);
    running->name = NULL;
}

static bool run_children(progress *shared, int (*run)(progress *shared, void *user), void *user) {
    for (;;) {
        shared->seen = 0;
        const pid_t child = fork();
        if (child == 0)
            exit(run(shared, user));
        int status = 0;
        if (child < 0 || waitpid(child, &status, 0) < 0) {
            perror("vkprim-bench: no child process");
            return false;
        }
        if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPIPE)
            return false;
        if (shared->running.name) {
            report_death(shared, status);
        } else if (WIFSIGNALED(status)) {
            fprintf(stderr, "vkprim-bench: outside the cases: %s\n", strsignal(WTERMSIG(status)));
            return false;
        } else if (WEXITSTATUS(status) != EXIT_TO_GO_ON) {
            return WEXITSTATUS(status) == EXIT_SUCCESS;
        }
    }
}

int supervise(FILE *json, int (*run)(progress *shared, void *user), void *user) {
    progress *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        perror("vkprim-bench: no shared memory");
        return EXIT_FAILURE;
    }
    shared->out = (report){.json = json, .start_microseconds = now_microseconds()};
    const bool finished = run_children(shared, run, user);
    const report total = shared->out;
    munmap(shared, sizeof *shared);
    printf("%" PRIu32 " met, %" PRIu32 " missed, %" PRIu32 " failed, in %.0f s\n", total.met,
           total.missed, total.failed, report_elapsed_seconds(&total));
    return finished && !total.failed ? EXIT_SUCCESS : EXIT_FAILURE;
}
