/* Every option, and a parsed command line or job line. */
#ifndef TOOL_OPTIONS_H
#define TOOL_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

/* Starts the job line that declares temporaries. It is no command, and takes no options. */
#define TEMPORARY_KEYWORD "temporary"

/* X(id, name, argument or null, help). Two may share a name if no command has both. */
#define OPTIONS(X)                                                                                 \
    X(OP, "op", "OP", "the operator")                                                              \
    X(EXPR, "expr", "E", "GLSL in a (the accumulator) and b (the next value)")                     \
    X(IDENTITY, "identity", "V", "the value that --expr leaves alone: a number or GLSL")           \
    X(COMMUTES, "commutes", NULL, "promise that --expr commutes, which is faster")                 \
    X(INIT, "init", "V", "the value to start from: a number or @FILE")                             \
    X(EXCLUSIVE, "exclusive", NULL, "leave each element out of its own result")                    \
    X(MAP, "map", "E", "GLSL in x (the element) and i (its position), applied first")              \
    X(WHERE, "where", "E", "a GLSL condition in x (the element) and i (its position)")             \
    X(TOTAL, "total", NULL, "one count for the whole input")                                       \
    X(SEGMENT, "segment", "WIDTH", "treat each stretch of WIDTH elements alone")                   \
    X(OFFSETS, "offsets", "FILE", "segments + 1 boundaries, as in CSR")                            \
    X(AXIS, "axis", "N", "work along that axis, as NumPy does; -1 is the last")                    \
    X(BY, "by", "KEYS", "one result for each run of equal neighbours in the file KEYS")            \
    X(K, "k", "K", "how many to keep")                                                             \
    X(SMALLEST, "smallest", NULL, "keep the smallest instead of the largest")                      \
    X(SORTED, "sorted", "FILE", "the keys to search, in the order that sort gives")                \
    X(RIGHT, "right", NULL, "give the place after equal keys instead of before them")              \
    X(COUNTS, "counts", "FILE", "how often to repeat each element")                                \
    X(RUN_COUNTS, "counts", NULL, "give each run's length, then its value")                        \
    X(XOR, "xor", "FILE", "count the bits that differ from FILE's")                                \
    X(AND, "and", "FILE", "count the bits shared with FILE's")                                     \
    X(INDICES, "indices", "FILE", "positions, counted from 0")                                     \
    X(SLOT, "slot", "E", "GLSL in x and i for the index, an integer")                              \
    X(FILL, "fill", "V", "what an index outside INPUT yields, instead of an error")                \
    X(SIZE, "size", "N", "the length of the result; for a kernel, n")                              \
    X(DESCENDING, "descending", NULL, "largest first")                                             \
    X(POSITIONS, "positions", NULL, "give positions instead of values")                            \
    X(BODY, "body", "GLSL", "statements, run for each i below n")                                  \
    X(BODY_FILE, "body-file", "FILE", "the same, from a file")                                     \
    X(IN, "in", "NAME[:T]=FILE", "an array that the GLSL reads; may repeat")                       \
    X(OUT, "out", "NAME[:T[:N]][=FILE]", "an array that it writes, zero at first; may repeat")     \
    X(INOUT, "inout", "NAME[:T]=FILE", "an array that it changes, and FILE with it; may repeat")   \
    X(VALUE, "value", "NAME[:T]=V", "a scalar for the GLSL: a number or @FILE; may repeat")        \
    X(HELPERS, "helpers", "GLSL", "functions, constants and macros for the GLSL")                  \
    X(HELPERS_FILE, "helpers-file", "FILE", "the same, from a file")                               \
    X(PER_WORKGROUP, "per-workgroup", NULL, "a whole workgroup runs the body for each i")          \
    X(SHARED, "shared", "WORDS", "the length of uint vkp_shared[]")                                \
    X(WORKGROUP_SIZE, "workgroup-size", "N", "a power of two; the default suits the device")       \
    X(TYPE, "type", "T", "the element type: i8 u8 i16 u16 i32 u32 i64 u64 f16 bf16 f32 f64")       \
    X(ACC, "acc", "T", "the type to compute in, and so the result's")                              \
    X(INDEX_TYPE, "index-type", "T", "the type of raw or text indices, offsets, counts and KEYS")  \
    X(COMMA, "comma", "ROLE", "a comma in text is a separator, decimal or thousands mark")         \
    X(OUTPUT, "output", "FILE", "write the result there, in the format of its extension")          \
    X(SEPARATE, "separate", NULL, "give each member its own dispatch, for comparison")             \
    X(EXPLAIN, "explain", NULL, "print the dispatches and the reasons for them, and stop")         \
    X(EMIT_GLSL, "emit-glsl", NULL, "print the generated shaders and stop")                        \
    X(DEVICE, "device", "D", "an index or part of a name (also VKPRIM_DEVICE)")                    \
    X(REPEAT, "repeat", "N", "run N times, for --stats")                                           \
    X(STATS, "stats", NULL, "print counts and the median device time to stderr")                   \
    X(NO_CACHE, "no-cache", NULL, "neither read nor write the shader cache")                       \
    X(HELP, "help", NULL, "print help; after a command, that command's")                           \
    X(VERSION, "version", NULL, "print the version")

#define OPTION_ENUMERATOR(id, name, argument, help) OPTION_##id,
enum option_id {
    OPTIONS(OPTION_ENUMERATOR) OPTION_COUNT
};

typedef uint64_t option_set;
#define OPT(id) ((option_set)1 << OPTION_##id)

/* These steer a whole run, so a job line cannot have them. */
#define RUN_OPTIONS                                                                                \
    (OPT(SEPARATE) | OPT(EXPLAIN) | OPT(EMIT_GLSL) | OPT(DEVICE) | OPT(REPEAT) | OPT(STATS) |      \
     OPT(NO_CACHE))
#define BINDING_OPTIONS (OPT(IN) | OPT(OUT) | OPT(INOUT) | OPT(VALUE))

struct option_info {
    const char *name;
    const char *argument;
    const char *help;
};

extern const struct option_info option_infos[OPTION_COUNT];

/* One use of an option that may repeat. */
struct binding_text {
    enum option_id option;
    const char *text;
    struct binding_text *next;
};

/* Points into the words that were parsed. */
struct arguments {
    const char *command;
    const char *operand;
    option_set given;
    const char *text[OPTION_COUNT]; /* null for flags and for what was not given */
    struct binding_text *bindings;  /* in order */
};

/* words does not include the program's name. */
bool options_parse(int count, char *const *words, struct arguments *arguments);

/* The set's first member, such as "--op". */
const char *option_spelling(option_set options);

#endif
