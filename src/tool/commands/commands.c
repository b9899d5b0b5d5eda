#include "commands/commands.h"

#define FILE_OPTIONS (RUN_OPTIONS | OPT(TYPE) | OPT(COMMA) | OPT(OUTPUT))
#define GLSL_OPTIONS (OPT(IN) | OPT(VALUE) | OPT(HELPERS) | OPT(HELPERS_FILE))
#define FOLD_OPTIONS (FILE_OPTIONS | GLSL_OPTIONS | OPT(OP) | OPT(EXPR) | OPT(MAP) | OPT(ACC))
#define OPERATOR_OPTIONS (OPT(IDENTITY) | OPT(COMMUTES))
#define SEGMENT_OPTIONS (OPT(SEGMENT) | OPT(OFFSETS) | OPT(INDEX_TYPE))
#define AXIS_OPTIONS (SEGMENT_OPTIONS | OPT(AXIS))

#define PARTS "[--segment WIDTH | --offsets FILE | --axis N]"

#define ALL_OPS UINT32_MAX
#define VALUE_OPS (~(1U << VKP_OP_ARGMIN | 1U << VKP_OP_ARGMAX))
#define ATOMIC_OPS (VALUE_OPS & ~(1U << VKP_OP_PRODUCT))

const struct command commands[] = {
    {
        .name = "demo",
        .synopsis = "[OPTION]...",
        .summary = "Run four primitives in one dispatch, and check them on the CPU",
        .details = "",
        .example = "vkprim demo --explain",
        .options = RUN_OPTIONS,
        .plan = plan_demo,
        .report = report_demo,
    },
    {
        .name = "devices",
        .synopsis = "",
        .summary = "List each device, its subgroup width and the types that it can run",
        .details = "",
        .example = "vkprim devices",
        .options = OPT(DEVICE),
        .report = report_devices,
    },
    {
        .name = "map",
        .synopsis = "[--map E] [--in NAME=FILE]... [--acc T] INPUT",
        .summary = "Compute an expression of each element, or convert it",
        .details =
            "The result has INPUT's shape. Without --acc, integers give 64-bit integers, and\n"
            "floats give f32 or f64, whichever holds all the data. Without --map, the\n"
            "elements are copied.\n",
        .example = "echo 1 2 3 | vkprim map --map 'x * x + i' -",
        .operand = "INPUT",
        .options = FILE_OPTIONS | GLSL_OPTIONS | OPT(MAP) | OPT(ACC),
        .in_jobs = true,
        .plan = plan_map,
    },
    {
        .name = "reduce",
        .synopsis = "[--op OP | --expr E --identity V]\n"
                    "         [--segment WIDTH | --offsets FILE | --axis N | --by KEYS] INPUT",
        .summary = "Combine all elements, or each segment, into one value",
        .details =
            "The default is the sum. --expr must be associative.\n"
            "argmin and argmax print the index, then the value. With --axis it counts along\n"
            "that axis. With --by, unique gives the keys that go with the results.\n",
        .example = "echo 3 4 | vkprim reduce --map 'x * x' -",
        .operand = "INPUT",
        .options = FOLD_OPTIONS | OPERATOR_OPTIONS | AXIS_OPTIONS | OPT(BY),
        .ops = ALL_OPS,
        .in_jobs = true,
        .plan = plan_reduce,
    },
    {
        .name = "accumulate",
        .synopsis = "--init V [--op OP | --expr E] INPUT",
        .summary = "Fold the elements strictly from left to right",
        .details = "The default is the sum. --expr need not be associative.\n",
        .example = "echo 3 5 2 | vkprim accumulate --init 600 --expr 'a / b' -",
        .operand = "INPUT",
        .options = FOLD_OPTIONS | OPT(INIT),
        .required = OPT(INIT),
        .ops = VALUE_OPS,
        .in_jobs = true,
        .plan = plan_accumulate,
    },
    {
        .name = "gather",
        .synopsis = "--indices FILE [--fill V] INPUT",
        .summary = "Pick elements by index, or rows of a .npy file with several axes",
        .details = "",
        .example = "echo 2 0 > picks.txt; echo 10 20 30 | vkprim gather --indices picks.txt -",
        .operand = "INPUT",
        .options = FILE_OPTIONS | OPT(INDICES) | OPT(INDEX_TYPE) | OPT(FILL),
        .required = OPT(INDICES),
        .in_jobs = true,
        .plan = plan_gather,
    },
    {
        .name = "bitcount",
        .synopsis = "[--total | --segment WIDTH] [--xor FILE | --and FILE] INPUT",
        .summary = "Count the set bits of each integer, of each segment or of all",
        .details = "",
        .example = "echo 0xFF 5 | vkprim bitcount --total -",
        .operand = "INPUT",
        .options = FILE_OPTIONS | SEGMENT_OPTIONS | OPT(TOTAL) | OPT(XOR) | OPT(AND),
        .in_jobs = true,
        .plan = plan_bit_count,
    },
    {
        .name = "scan",
        .synopsis = "[--op OP | --expr E --identity V] [--exclusive] [--init V]\n"
                    "         " PARTS " INPUT",
        .summary = "Give each element's running result",
        .details =
            "The default is the sum. --expr must be associative. Each segment starts anew.\n",
        .example = "echo 3 1 4 1 5 | vkprim scan --exclusive -",
        .operand = "INPUT",
        .options = FOLD_OPTIONS | OPERATOR_OPTIONS | AXIS_OPTIONS | OPT(EXCLUSIVE) | OPT(INIT),
        .ops = VALUE_OPS,
        .in_jobs = true,
        .plan = plan_scan,
    },
    {
        .name = "select",
        .synopsis = "--where E [--positions] INPUT",
        .summary = "Keep the elements that meet a condition, in order",
        .details = "",
        .example = "seq 10 | vkprim select --where 'x % 3 == 0' -",
        .operand = "INPUT",
        .options = FILE_OPTIONS | GLSL_OPTIONS | OPT(WHERE) | OPT(POSITIONS),
        .required = OPT(WHERE),
        .in_jobs = true,
        .plan = plan_select,
    },
    {
        .name = "scatter",
        .synopsis = "(--indices FILE | --slot E) --size N [--op OP [--map E]] INPUT",
        .summary = "Send each element to the slot that its index names",
        .details =
            "Without --op the last of equal indices wins, and slots that none names are 0.\n"
            "With it, elements that meet in a slot are combined. With one index for each row\n"
            "of a .npy file, whole rows are sent. --op sum --map 1 gives a histogram.\n",
        .example = "echo 2 0 2 > bins.txt; echo 1 1 1 | vkprim scatter --indices bins.txt --size 3 "
                   "--op sum -",
        .operand = "INPUT",
        .options = FILE_OPTIONS | GLSL_OPTIONS | OPT(INDICES) | OPT(INDEX_TYPE) | OPT(SLOT) |
                   OPT(SIZE) | OPT(OP) | OPT(MAP) | OPT(ACC),
        .required = OPT(SIZE),
        .one_required = OPT(INDICES) | OPT(SLOT),
        .ops = ATOMIC_OPS,
        .in_jobs = true,
        .plan = plan_scatter,
    },
    {
        .name = "sort",
        .synopsis = "[--descending] [--positions] " PARTS " INPUT",
        .summary = "Sort stably; NaN counts as the largest value",
        .details =
            "Each segment is sorted alone. Positions count from the start of INPUT, or with\n"
            "--axis along that axis.\n",
        .example = "echo 2.5 -1 7 | vkprim sort --descending -",
        .operand = "INPUT",
        .options = FILE_OPTIONS | AXIS_OPTIONS | OPT(DESCENDING) | OPT(POSITIONS),
        .in_jobs = true,
        .plan = plan_sort,
    },
    {
        .name = "topk",
        .synopsis = "--k K [--smallest] [--positions] " PARTS " INPUT",
        .summary = "Keep the K largest elements, or those of each segment, best first",
        .details =
            "The earliest of equals comes first, and NaN counts as the largest value.\n"
            "Positions count from the segment's start. A segment with fewer than K elements\n"
            "is an error, except that --positions fills it up with -1.\n",
        .example = "echo 3 1 4 1 5 | vkprim topk --k 2 -",
        .operand = "INPUT",
        .options = FILE_OPTIONS | AXIS_OPTIONS | OPT(K) | OPT(SMALLEST) | OPT(POSITIONS),
        .required = OPT(K),
        .in_jobs = true,
        .plan = plan_top_k,
    },
    {
        .name = "search",
        .synopsis = "--sorted FILE [--right] [--descending] INPUT",
        .summary = "Find where each element would go among sorted keys",
        .details =
            "Gives how many keys come before it, as NumPy's searchsorted does. Keys that are\n"
            "out of order are an error.\n",
        .example = "echo 10 20 30 > edges.txt; echo 25 10 | vkprim search --sorted edges.txt -",
        .operand = "INPUT",
        .options = FILE_OPTIONS | OPT(SORTED) | OPT(RIGHT) | OPT(DESCENDING),
        .required = OPT(SORTED),
        .in_jobs = true,
        .plan = plan_search,
    },
    {
        .name = "unique",
        .synopsis = "[--counts] INPUT",
        .summary = "Keep the first of each run of equal neighbours",
        .details = "Sort first to get each value once. With --counts, a .npy or raw file gets the\n"
                   "lengths alone.\n",
        .example = "echo 7 7 2 7 | vkprim unique --counts -",
        .operand = "INPUT",
        .options = FILE_OPTIONS | OPT(RUN_COUNTS),
        .in_jobs = true,
        .plan = plan_unique,
    },
    {
        .name = "expand",
        .synopsis = "--counts FILE [--positions] INPUT",
        .summary = "Repeat each element by its count",
        .details = "",
        .example = "echo 2 0 1 > times.txt; echo 7 8 9 | vkprim expand --counts times.txt -",
        .operand = "INPUT",
        .options = FILE_OPTIONS | OPT(COUNTS) | OPT(INDEX_TYPE) | OPT(POSITIONS),
        .required = OPT(COUNTS),
        .in_jobs = true,
        .plan = plan_expand,
    },
    {
        .name = "kernel",
        .synopsis = "(--body GLSL | --body-file FILE) [--in NAME=FILE]... [--out NAME[=FILE]]...",
        .summary = "Run your own GLSL on named arrays",
        .details =
            "The body runs for each i below n, which is --size or the first array's length.\n"
            "An --out has n elements of the first input's type unless it says otherwise,\n"
            "and is printed unless it names a file.\n",
        .example = "echo 1 2 3 | vkprim kernel --in a=- --out b --value k=10 --body 'b[i] = k * "
                   "a[i];'",
        .options = FILE_OPTIONS | GLSL_OPTIONS | OPT(OUT) | OPT(INOUT) | OPT(BODY) |
                   OPT(BODY_FILE) | OPT(SIZE) | OPT(PER_WORKGROUP) | OPT(SHARED) |
                   OPT(WORKGROUP_SIZE),
        .one_required = OPT(BODY) | OPT(BODY_FILE),
        .in_jobs = true,
        .plan = plan_kernel,
    },
    {
        .name = "merge",
        .synopsis = "[--separate] [--explain] JOBFILE",
        .summary = "Run a file of commands in as few dispatches as possible",
        .details =
            "One command a line, without the word vkprim, quoted as in a shell. # starts a\n"
            "comment, and paths are relative to the job file. What a line names with -o\n"
            "stays on the device for later lines. After a line 'temporary NAME...', what is\n"
            "sent to those names is for later lines alone, and no file is written.\n",
        .example = "seq 9 > a.txt; printf 'scan a.txt -o s.npy\\nreduce s.npy\\n' | vkprim merge -",
        .operand = "JOBFILE",
        .options = RUN_OPTIONS,
        .plan = plan_job,
    },
    {0},
};

const struct command *command_named(const char *name) {
    for (const struct command *command = commands; name && command->name; command++)
        if (strcmp(command->name, name) == 0)
            return command;
    return NULL;
}
