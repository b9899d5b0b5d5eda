// Addresses, positions and counts. Only this file knows how wide they are.
//
// An Address is opaque: it is changed and tested only through these functions. A Position, which
// also serves for counts, is an unsigned integer with the usual operators. A VKPI_LONG is a number
// of 64 bits in the table.
#input $has_int64

#if $has_int64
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

// The two words of a VKPI_LONG, and the reverse.
uvec2 vkp_words_of(const VKPI_LONG number) { return unpackUint2x32(number); }
VKPI_LONG vkp_long_of(const uvec2 words) { return packUint2x32(words); }

Position vkp_position_of(const VKPI_LONG number) { return number; }
#else
#extension GL_EXT_buffer_reference_uvec2 : require
#define Address uvec2
#define Position uint
#define SignedPosition int
#define VKP_POSITION_WORDS 1
#define VKPI_LONG uvec2

Address vkp_advance(const Address at, const uint bytes) { return uvec2(at.x + bytes, at.y + uint(at.x + bytes < bytes)); }
Address vkp_retreat(const Address at, const uint bytes) { return uvec2(at.x - bytes, at.y - uint(at.x < bytes)); }

Address vkp_skip(const Address at, const Position count, const uint size) {
    uint high, low;
    umulExtended(count, size, high, low);
    return vkp_advance(uvec2(at.x, at.y + high), low);
}

Address vkp_choose(const bool first, const Address a, const Address b) { return mix(b, a, bvec2(first)); }
bool vkp_is_null(const Address at) { return (at.x | at.y) == 0; }
Address vkp_aligned(const Address at, const uint alignment) { return uvec2(at.x & ~(alignment - 1), at.y); }
uint vkp_low_bits(const Address at) { return at.x; }
uvec2 vkp_words_of(const VKPI_LONG number) { return number; }
VKPI_LONG vkp_long_of(const uvec2 words) { return words; }

// The host has refused the numbers that do not fit.
Position vkp_position_of(const VKPI_LONG number) { return number.x; }
#endif

const Position vkp_no_position = ~Position(0);
