// The data that the host hands to a shader. Both C and GLSL include this file, after they have
// defined VKPI_WORD (32 bits), VKPI_LONG (64 bits), VKPI_ADDRESS and VKPI_TOP_CAPACITY.

// The push constants of a dispatch. Offsets are in bytes from the start of the table.
struct vkpi_push {
    VKPI_ADDRESS table;
    VKPI_ADDRESS scratch;
    VKPI_WORD tree; // the offset of the offset tree's lower levels
    VKPI_WORD records;
    VKPI_WORD record_size;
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
#define VKPI_FAULT_SORTS 4

// A stage's record starts with this, and goes on with its arguments.
struct vkpi_record_header {
    VKPI_WORD member_and_kind; // member * VKPI_KINDS_IN_A_PROGRAM + kind
    VKPI_WORD counters;        // an offset into the table
    VKPI_LONG scratch;         // an offset into the scratch
};

#define VKPI_KINDS_IN_A_PROGRAM 256
#define VKPI_ARGUMENTS_OFFSET 16

struct vkpi_view_argument {
    VKPI_LONG address;
    VKPI_LONG count;
    VKPI_WORD stride;
    VKPI_WORD in_scratch; // the address is an offset into the stage's scratch
};

// A number of elements, which an integer on the device may lower.
struct vkpi_count_argument {
    VKPI_LONG most;
    VKPI_ADDRESS source; // 0 for none; its lowest two bits are the flags below
};

#define VKPI_COUNT_IS_SIGNED 1
#define VKPI_COUNT_IS_WIDE 2

// A value's argument is its address on the device. If that is 0, a constant follows it.
#define VKPI_CONSTANT_OFFSET 8
