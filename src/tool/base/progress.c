#include "base/progress.h"

#include "base/pool.h"
#include "base/utf8.h"
#include "platform/platform.h"
#include "system/system.h"

#include <stdatomic.h>
#include <stdio.h>

enum {
    TICKS_PER_SECOND = 4,
    QUIET_TICKS = 4 /* quick runs show nothing */
};

static vkpi_mutex lock = VKPI_UNLOCKED_MUTEX;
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

static void keep_painting(void) {
    for (unsigned tick = 1;; tick++) {
        system_sleep(1000 / TICKS_PER_SECOND);
        vkpi_lock(&lock);
        bool goes_on = running;
        if (goes_on && tick >= QUIET_TICKS)
            paint(tick / TICKS_PER_SECOND);
        vkpi_unlock(&lock);
        if (!goes_on)
            return;
    }
}

void progress_start(void) {
    vkpi_lock(&lock);
    running = system_is_terminal(stderr) && system_run_in_background(keep_painting);
    vkpi_unlock(&lock);
}

void progress_phase(const char *verb, const char *subject, uint64_t total) {
    vkpi_lock(&lock);
    phase_verb = verb;
    phase_subject = subject;
    phase_total = total;
    phase_done = 0;
    vkpi_unlock(&lock);
}

void progress_reach(uint64_t done) {
    phase_done = done;
}

void progress_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *note = utf8_escape(pool_vformat(format, arguments));
    va_end(arguments);
    vkpi_lock(&lock);
    wipe();
    fprintf(stderr, "vkprim: %s\n", note);
    vkpi_unlock(&lock);
}

void progress_stop(void) {
    vkpi_lock(&lock);
    running = false;
    wipe();
    vkpi_unlock(&lock);
}
