// Addresses, positions and counts. Only this file knows how wide they are.
//
// An Address is opaque: it is changed and tested only through these functions. A Position, which
// also serves for counts, is an unsigned integer with the usual operators.
#define Address uint64_t
#define Position uint64_t
#define SignedPosition int64_t
#define VKP_POSITION_WORDS 2
#define VKPI_LONG uint64_t

Address vkp_advance(const Address at, const uint bytes) { return at + bytes; }
Address vkp_retreat(const Address at, const uint bytes) { return at - bytes; }
Address vkp_skip(const Address at, const Position count, const uint size) { return at + count * size; }
Address vkp_choose(const bool first, const Address a, const Address b) { return first ? a : b; }
bool vkp_is_null(const Address at) { return at == 0; }

// Rounds down to a power of two. A compiler that sees this may join adjacent loads or stores.
Address vkp_aligned(const Address at, const uint alignment) { return at & ~uint64_t(alignment - 1); }

// Enough to tell an address's alignment.
uint vkp_low_bits(const Address at) { return uint(at); }

// A number from the table, and one from two words of a count on the device.
Position vkp_position_of(const VKPI_LONG number) { return number; }
Position vkp_position_of_words(const uint low, const uint high) { return packUint2x32(uvec2(low, high)); }

const Position vkp_no_position = ~Position(0);
