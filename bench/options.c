#include "options.h"

#include <fnmatch.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXIT_USAGE 2

static const char usage[] =
    "usage: vkprim-bench [OPTIONS]\n"
    "Times vkprim and its peers on the same data, and checks every result.\n"
    "Without options it runs the rows that have a target on this device.\n\n"
    "  --sweep           all cases, sizes and peers (on a CPU up to 2^24)\n"
    "  --case PATTERNS   only these cases: shell patterns, separated by commas\n"
    "  --min K, --max K  only sizes from, or up to, 2^K\n"
    "  --size K[,K...]   these sizes instead of their own; a case that stops earlier runs\n"
    "                    at its largest\n"
    "  --no-peers        time vkprim alone\n"
    "  --single          one run in each sample, so that times include launching it\n"
    "  --device D        index or part of a name (also VKPRIM_DEVICE)\n"
    "  --json FILE       also write one JSON object a row\n\n"
    "example: vkprim-bench --sweep --case 'sum-*,scan-u32' --min 20\n";

static uint32_t parse_log2(const char *text) {
    char *end = NULL;
    const long value = strtol(text, &end, 10);
    if (*end || value < MIN_LOG2 || value > MAX_LOG2) {
        fprintf(stderr, "vkprim-bench: '%s' is no exponent from %d to %d\n", text, MIN_LOG2,
                MAX_LOG2);
        exit(EXIT_USAGE);
    }
    return (uint32_t)value;
}

static void add_patterns(options *self, char *list) {
    for (const char *pattern = strtok(list, ","); pattern; pattern = strtok(NULL, ",")) {
        if (self->pattern_count == MAX_CASE_PATTERNS) {
            fprintf(stderr, "vkprim-bench: more than %d patterns\n", MAX_CASE_PATTERNS);
            exit(EXIT_USAGE);
        }
        self->patterns[self->pattern_count++] = pattern;
    }
}

static void add_sizes(options *self, char *list) {
    for (const char *size = strtok(list, ","); size; size = strtok(NULL, ","))
        self->forced_sizes |= AT(parse_log2(size));
}

options parse_options(int argc, char **argv) {
    static const struct option known[] = {{"sweep", no_argument, NULL, 'w'},
                                          {"case", required_argument, NULL, 'c'},
                                          {"min", required_argument, NULL, 'm'},
                                          {"max", required_argument, NULL, 'M'},
                                          {"size", required_argument, NULL, 's'},
                                          {"no-peers", no_argument, NULL, 'n'},
                                          {"device", required_argument, NULL, 'd'},
                                          {"json", required_argument, NULL, 'j'},
                                          {"single", no_argument, NULL, '1'},
                                          {"help", no_argument, NULL, 'h'},
                                          {NULL, 0, NULL, 0}};
    options parsed = {
        .min_log2 = MIN_LOG2, .max_log2 = MAX_LOG2, .device = getenv("VKPRIM_DEVICE")};
    for (int letter = 0; (letter = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        switch (letter) {
        case 'w':
            parsed.sweep = true;
            break;
        case 'c':
            add_patterns(&parsed, optarg);
            break;
        case 'm':
            parsed.min_log2 = parse_log2(optarg);
            break;
        case 'M':
            parsed.max_log2 = parse_log2(optarg);
            break;
        case 's':
            add_sizes(&parsed, optarg);
            break;
        case 'n':
            parsed.no_peers = true;
            break;
        case '1':
            parsed.single = true;
            break;
        case 'd':
            parsed.device = optarg;
            break;
        case 'j':
            parsed.json_path = optarg;
            break;
        default:
            fputs(usage, letter == 'h' ? stdout : stderr);
            exit(letter == 'h' ? EXIT_SUCCESS : EXIT_USAGE);
        }
    }
    if (optind < argc) {
        fprintf(stderr, "vkprim-bench: unexpected argument '%s'\n", argv[optind]);
        exit(EXIT_USAGE);
    }
    return parsed;
}

bool options_want_case(const options *self, const char *name) {
    for (size_t i = 0; i < self->pattern_count; i++)
        if (fnmatch(self->patterns[i], name, 0) == 0)
            return true;
    return self->pattern_count == 0;
}

bool options_want_fixed_case(const options *self, const char *name, uint64_t size) {
    return options_want_case(self, name) && AT(self->min_log2) <= size &&
           size <= AT(self->max_log2);
}
