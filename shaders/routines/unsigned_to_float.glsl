// A uint as a float, rounded once. Both halves convert exactly, so only their sum rounds.
float K_ROUTINE(const uint x) { return float(int(x >> 16)) * 65536.0 + float(int(x & 0xFFFFu)); }
