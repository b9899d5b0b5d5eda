// Turns count words of vkp_shared into their exclusive sums. A thread touches only its own words:
// number vkp_thread(), and every VKP_WORKGROUP_SIZE-th after it.
void k_scan_shared(const uint start, const uint count) {
    uint running = 0;
    for (uint first = 0; first < count; first += VKP_WORKGROUP_SIZE) {
        uint mine = first + vkp_thread();
        uint word = mine < count ? vkp_shared[start + mine] : 0u;
        uint total;
        uint before = vkp_workgroup_exclusive_add(word, total);
        if (mine < count)
            vkp_shared[start + mine] = running + before;
        running += total;
    }
}
