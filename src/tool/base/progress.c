#include "base/progress.h"

#include "base/pool.h"
#include "base/utf8.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum {
    TICKS_PER_SECOND = 4,
    QUIET_TICKS = 4, /* quick runs show nothing */
    NANOSECONDS = 1000000000
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t stopping = PTHREAD_COND_INITIALIZER;
static pthread_t painter;
static bool running;
static bool shown;
static const char *phase_verb = "starting";
static const char *phase_subject = "the device";
static uint64_t phase_total;
static _Atomic uint64_t phase_done;

static void wipe(void) {
    if (shown)
        fputs("\r\033[K", stderr);
    shown = false;
}

static void paint(unsigned seconds) {
    char share[16] = "";
    if (phase_total)
        snprintf(share, sizeof share, " %.0f%%", 100.0 * (double)phase_done / (double)phase_total);
    /* A line that wrapped could not be overwritten after a carriage return, so it is kept short. */
    char subject[45];
    utf8_escape_into(subject, sizeof subject, phase_subject);
    fprintf(stderr, "\rvkprim: %s %s%s (%u s)\033[K", phase_verb, subject, share, seconds);
    shown = true;
}

static void *keep_painting(void *unused) {
    pthread_mutex_lock(&lock);
    for (unsigned tick = 0; running; tick++) {
        if (tick >= QUIET_TICKS)
            paint(tick / TICKS_PER_SECOND);
        struct timespec next;
        timespec_get(&next, TIME_UTC);
        next.tv_nsec += NANOSECONDS / TICKS_PER_SECOND;
        next.tv_sec += next.tv_nsec / NANOSECONDS;
        next.tv_nsec %= NANOSECONDS;
        pthread_cond_timedwait(&stopping, &lock, &next);
    }
    wipe();
    pthread_mutex_unlock(&lock);
    return unused;
}

void progress_start(void) {
    pthread_mutex_lock(&lock);
    running = isatty(STDERR_FILENO) && pthread_create(&painter, NULL, keep_painting, NULL) == 0;
    pthread_mutex_unlock(&lock);
}

void progress_phase(const char *verb, const char *subject, uint64_t total) {
    pthread_mutex_lock(&lock);
    phase_verb = verb;
    phase_subject = subject;
    phase_total = total;
    phase_done = 0;
    pthread_mutex_unlock(&lock);
}

void progress_reach(uint64_t done) {
    phase_done = done;
}

void progress_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *note = utf8_escape(pool_vformat(format, arguments));
    va_end(arguments);
    pthread_mutex_lock(&lock);
    wipe();
    fprintf(stderr, "vkprim: %s\n", note);
    pthread_mutex_unlock(&lock);
}

void progress_stop(void) {
    pthread_mutex_lock(&lock);
    bool was_running = running;
    running = false;
    pthread_cond_signal(&stopping);
    pthread_mutex_unlock(&lock);
    if (was_running)
        pthread_join(painter, NULL);
}
