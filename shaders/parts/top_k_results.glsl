// Stores k_k results for each segment.
#input $positions  the type of k_positions; none without
#input k_output    empty if the keys are not wanted
#input k_k

void k_store_result(const uint result, const K_KEY key, const uint position) {
    if (k_output.count > 0)
        VKP_AT(K_KEY, vkp_element(k_output, result)) = key;
#if ${positions.given}
    VKP_AT($positions, vkp_element(k_positions, result)) = $positions(int(position));
#endif
}

// For a segment that has too few keys.
void k_store_no_result(const uint result) { k_store_result(result, K_KEY(mix(k_unrank(k_top_rank), k_least, k_inversion != 0)), ~0u); }
