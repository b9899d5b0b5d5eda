// A float as a wider one, on a device that may flush a subnormal operand.
#input $operand
#input $result

$result K_ROUTINE(const $operand x) {
    const int bias = (1 << (${operand.width} - ${operand.fraction_bits} - 2)) - 1;
    // The value of the operand's lowest bit. It is a product, since exp2 gives only normal floats.
    const $result unit = $result(exp2(float(1 - bias))) * $result(exp2(float(-${operand.fraction_bits})));
    uint bits = uint(${operand.to_bits}(x));
    uint magnitude = bits & ~(1u << (${operand.width} - 1));
    $result small = $result(magnitude) * unit;
    return mix($result(x), mix(small, -small, bits != magnitude), magnitude < 1u << ${operand.fraction_bits});
}
