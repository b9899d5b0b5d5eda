// pow of floats. GLSL's own is undefined for a negative base, and misses even 3 * 3 by a little.
#input $operand

$operand K_ROUTINE(const $operand base, const $operand exponent) {
    float x = float(base), y = float(exponent);
    bool is_whole = floor(y) == y;
    bool is_odd = is_whole && floor(y * 0.5) != y * 0.5;
    bool is_small = is_whole && abs(y) < 16;
    uint bits = uint(mix(0.0, abs(y), is_small));
    float product = 1;
    float square = abs(x);
    [[unroll]] for (uint bit = 0; bit < 4; bit++) {
        product = mix(product, product * square, (bits >> bit & 1) != 0);
        square *= square;
    }
    float magnitude = mix(pow(abs(x), y), 1.0, abs(x) == 1);
    magnitude = mix(magnitude, mix(product, 1 / product, y < 0), is_small);
    float result = mix(magnitude, -magnitude, is_odd && floatBitsToInt(x) < 0);
    return $operand(mix(result, uintBitsToFloat(0x7FC00000u), x < 0 && !is_whole));
}
