/* Splits a job file into commands and words, with a shell's quotes and none of its expansions. */
#ifndef TOOL_JOB_H
#define TOOL_JOB_H

#include "base/span.h"

#include <stdint.h>

enum {
    MAX_JOB_WORDS = 256
};

struct job_reader {
    struct span rest;
    uint64_t line;
    char *free_space; /* for words, in the pool */
};

struct job_command {
    uint64_t line; /* where it starts */
    int word_count;
    char *words[MAX_JOB_WORDS];
};

struct job_reader job_open(struct span text);

/* At the end of the file the command has no words. Words outlive the text. */
bool job_next(struct job_reader *reader, struct job_command *command);

#endif
