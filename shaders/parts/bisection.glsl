// Several binary searches at once, so that their loads are in flight together. The stage defines
// K_DEPTH, and later the function that is declared here.

// The place in the order of the last of the first `count` keys that search d looks through. count is
// at least 1, and a multiple of 2^bit unless the result will be dropped.
K_RANK k_probe(const uint d, const uint count, const uint bit);

// Counts the keys that are less than each needle, and the equal ones too where passes_equals says so.
// No search has more than `longest` keys.
void k_bisect(const K_RANK needles[K_DEPTH], const bool passes_equals[K_DEPTH], const uint lengths[K_DEPTH], const uint longest, out uint found[K_DEPTH]) {
    [[unroll]] for (uint d = 0; d < K_DEPTH; d++)
        found[d] = 0;
    [[dont_unroll]] for (int bit = findMSB(longest); bit >= 0; bit--) {
        K_RANK keys[K_DEPTH];
        [[unroll]] for (uint d = 0; d < K_DEPTH; d++)
            keys[d] = k_probe(d, clamp(found[d] + (1u << bit), 1u, max(lengths[d], 1u)), uint(bit));
        [[unroll]] for (uint d = 0; d < K_DEPTH; d++) {
            bool comes_before = mix(keys[d] < needles[d], keys[d] <= needles[d], passes_equals[d]);
            found[d] += uint(mix(false, comes_before, found[d] + (1u << bit) <= lengths[d])) << bit;
        }
    }
}
