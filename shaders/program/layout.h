// The data that the host hands to a shader. Both C and GLSL include this file, after they have
// defined VKPI_WORD (32 bits), VKPI_LONG (64 bits), VKPI_ADDRESS and VKPI_TOP_CAPACITY.

// The push constants of a dispatch. Offsets are in bytes from the start of the table.
struct vkpi_push {
    VKPI_ADDRESS table;
    VKPI_WORD tree; // the offset of the offset tree's lower levels
    VKPI_WORD records;
    VKPI_WORD record_size;
    VKPI_WORD first_group; // Long work is several dispatches, each from here up to `groups`.
    VKPI_WORD groups;
    VKPI_WORD depth; // how many levels of the tree are in the table
    VKPI_WORD top_count;
    VKPI_WORD top[VKPI_TOP_CAPACITY];
};

// Each entry of the offset tree has this many below it.
#define VKPI_TREE_FAN 32

// A table starts with this. Each member's fault slots follow. Then each dispatch has the lower
// levels of its offset tree, its stages' records, and their counters.
struct vkpi_table_header {
    VKPI_WORD inverted_faulty_member;
    VKPI_WORD fault_blocks; // a member has VKPI_FAULT_SORTS slots for each 2^31 positions
    VKPI_WORD unused[6];
    VKPI_WORD spare[8]; // where an access goes whose index is out of range
};

#define VKPI_SPARE_OFFSET 32
#define VKPI_FAULTS_OFFSET 64

// The lowest of a member's faults is reported. Bad offsets can also use up the loop budget.
#define VKPI_FAULT_OFFSETS 0
#define VKPI_FAULT_LOOP_BUDGET 1
#define VKPI_FAULT_INDEX 2
#define VKPI_FAULT_CAPACITY 3
#define VKPI_FAULT_NEGATIVE_COUNT 4
#define VKPI_FAULT_SORTS 5

// A stage's record starts with this, and goes on with its arguments. Offsets are into the table.
struct vkpi_record_header {
    VKPI_WORD member_and_kind; // member * VKPI_KINDS_IN_A_PROGRAM + kind
    VKPI_WORD counters;
    VKPI_WORD next; // the record that the workgroup runs after this one; 0 for none
    VKPI_WORD join; // if not 0, only the workgroup with the stage's result goes on, through this
};

// A join that is no offset. The stage leaves its partials to stages/ending.glsl.
#define VKPI_LEAVES_PARTIALS 1

#define VKPI_KINDS_IN_A_PROGRAM 256
#define VKPI_ARGUMENTS_OFFSET 16
#define VKPI_NEAR_RECORDS 4 // the most that are prefetched, even past the last

// Where the stages that lead a chain meet. Its relays follow it, one for each word of their
// results.
struct vkpi_join {
    VKPI_WORD counter;
    VKPI_WORD stages;
    VKPI_WORD relays;
    VKPI_WORD unused;
};

struct vkpi_relay {
    VKPI_ADDRESS result;
    VKPI_WORD word;
    VKPI_WORD sender; // its member
};

#define VKPI_RELAY_SIZE 16
#define VKPI_RELAY_WORD_OFFSET 8

struct vkpi_view_argument {
    VKPI_ADDRESS address;
    VKPI_LONG count;
    VKPI_WORD stride;
};

// A number of elements, which an integer on the device may lower.
struct vkpi_count_argument {
    VKPI_LONG most;
    VKPI_ADDRESS source; // 0 for none; its lowest two bits are the flags below
};

#define VKPI_COUNT_IS_SIGNED 1
#define VKPI_COUNT_IS_WIDE 2

// A value's argument is its address on the device, and then the bytes by which that moves on for
// each workgroup. If the address is 0, a constant follows it instead.
#define VKPI_CONSTANT_OFFSET 8

// The record of a pass holds the offset of its arguments, since they are too long for a dispatch
// with many records. Those of each step follow its member's index.
#define VKPI_STEP_ARGUMENTS_OFFSET 16
