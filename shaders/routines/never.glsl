// False, but no compiler can know that.
bool K_ROUTINE(const uint number) { return vkp_push.depth == ~number; }
