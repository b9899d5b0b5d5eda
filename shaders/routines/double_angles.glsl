// The circular functions and their inverses, for doubles.
const dvec2 k_half_pi = dvec2(1.5707963267948966lf, 6.123233995736766e-17lf);

// The bits of 2 / pi, after two words that stand for its whole part.
const uint64_t k_two_over_pi[21] = {
    0ul, 0ul, 0xA2F9836E4E441529ul, 0xFC2757D1F534DDC0ul, 0xDB6295993C439041ul, 0xFE5163ABDEBBC561ul,
    0xB7246E3A424DD2E0ul, 0x06492EEA09D1921Cul, 0xFE1DEB1CB129A73Eul, 0xE88235F52EBB4484ul,
    0xE99C7026B45F7E41ul, 0x3991D639835339F4ul, 0x9C845F8BBDF9283Bul, 0x1FF897FFDE05980Ful,
    0xEF2F118B5A0A6D1Ful, 0x6D367ECF27CB09B7ul, 0x4F463F669E5FEA2Dul, 0x7527BAC7EBE5F17Bul,
    0x3D0739F78A5292EAul, 0x6BFB5FB11F8D5D08ul, 0x56033046FC7B6BABul};

uint64_t k_high_product(const uint64_t a, const uint64_t b) {
    const uint64_t low = 0xFFFFFFFFul;
    uint64_t middle = (a >> 32) * (b & low) + ((a & low) * (b & low) >> 32);
    uint64_t other = (a & low) * (b >> 32) + (middle & low);
    return (a >> 32) * (b >> 32) + (middle >> 32) + (other >> 32);
}

// Payne and Hanek's reduction. Of 2 / pi it takes the 192 bits that neither give whole turns nor are
// too small to matter, and multiplies them by the significand as integers.
dvec2 k_reduce_large(const double a, out int quadrant) {
    uint first_bit = uint(k_exponent_field(a) - k_bias - K_FRACTION_BITS + 126);
    uint64_t words[4];
    [[unroll]] for (uint w = 0; w < 4; w++)
        words[w] = 0;
    // A choice among constants keeps the table out of memory.
    [[unroll]] for (uint entry = 0; entry < 21; entry++) {
        [[unroll]] for (uint w = 0; w < 4; w++)
            words[w] = mix(words[w], k_two_over_pi[entry], entry == first_bit / 64 + w);
    }
    [[unroll]] for (uint w = 0; w < 3; w++)
        words[w] = words[w] << first_bit % 64 | words[w + 1] >> 1 >> (63 - first_bit % 64);
    uint64_t significand = (k_magnitude_bits(a) & k_fraction_mask) + k_fraction_mask + 1;
    uint64_t middle = significand * words[1];
    uint64_t low = middle + k_high_product(significand, words[2]);
    uint64_t high = significand * words[0] + k_high_product(significand, words[1]) + uint64_t(low < middle);
    // The top two bits count quarter turns, and the rest is a fraction from -1/2 to 1/2.
    quadrant = int((high + (1ul << 61)) >> 62);
    high = high << 2 | low >> 62;
    low <<= 2;
    const double word = 1.0lf / 4294967296.0lf;
    dvec2 upper = k_two_sum(double(int(high >> 32)) * word, double(uint(high)) * (word * word));
    dvec2 lower = k_two_sum(double(uint(low >> 32)) * word, double(uint(low)) * (word * word));
    return k_multiply(k_add(upper, lower * (word * word)), k_half_pi);
}

// Returns what is left of a, which is not negative, after whole quarter turns.
dvec2 k_reduce(const double a, out int quadrant) {
    if (a > 1e6lf)
        return k_reduce_large(a, quadrant);
    double turns = roundEven(a * 0.6366197723675814lf);
    quadrant = int(turns);
    // The first three parts of pi / 2 have 33 bits each, so their products are exact.
    dvec2 rest = k_two_sum(a - turns * 1.5707963267341256lf, -turns * 6.077100506303966e-11lf);
    rest = k_add(rest, dvec2(-turns * 2.0222662487111665e-21lf, 0));
    return k_add(rest, dvec2(-turns * 8.4784276603689e-32lf, 0));
}

// The sine and the cosine of a, which is not negative.
dvec2 k_sine_and_cosine(const double a) {
    int quadrant;
    dvec2 r = k_reduce(a, quadrant);
    double square = r.x * r.x;
    double sine = 1, cosine = 1;
    [[unroll]] for (uint n = 0; n < 8; n++) {
        sine = 1 - sine * (square * (1.0lf / ((19 - 2 * n) * (18 - 2 * n))));
        cosine = 1 - cosine * (square * (1.0lf / ((18 - 2 * n) * (17 - 2 * n))));
    }
    sine = r.x + (r.y * (1 - 0.5lf * square) - r.x * square * (sine * (1.0lf / 6)));
    cosine = 1 - (0.5lf * square * cosine + r.x * r.y);
    dvec2 both = (quadrant & 1) == 0 ? dvec2(sine, cosine) : dvec2(cosine, -sine);
    return mix((quadrant & 2) == 0 ? both : -both, dvec2(k_nan()), bvec2(k_exponent_field(a) > 2 * k_bias));
}

double k_sin(const double x) { return k_odd(x, k_sine_and_cosine(abs(x)).x); }
double k_cos(const double x) { return k_sine_and_cosine(abs(x)).y; }

double k_tan(const double x) {
    dvec2 both = k_sine_and_cosine(abs(x));
    return k_odd(x, both.x / both.y);
}

// The angle of the point (x, y). The special cases are those of C.
double k_atan2(const double y, const double x) {
    bool is_steep = k_magnitude_bits(y) > k_magnitude_bits(x);
    int small_exponent, large_exponent, carry;
    double small = abs(k_split(is_steep ? x : y, small_exponent));
    double large = abs(k_split(is_steep ? y : x, large_exponent));
    double quotient = k_split(small / large, carry);
    double t = k_join(quotient, small_exponent - large_exponent + carry, 0);
    t = mix(mix(t, 0.0lf, small == 0 || large == k_infinity()), 1.0lf, small == k_infinity());
    // Past tan(pi / 8), the angle is measured from the diagonal.
    bool is_far = t > 0.41421356237309503lf;
    double u = mix(t, (t - 1) / (t + 1), is_far);
    double tail = 0;
    [[unroll]] for (uint n = 0; n < 21; n++)
        tail = (1.0lf / (43 - 2 * n) - tail) * (u * u);
    dvec2 angle = k_add(k_two_sum(u, -u * tail), k_half_pi * (0.5lf * int(is_far)));
    angle = is_steep ? k_add(k_half_pi, -angle) : angle;
    angle = k_is_negative(x) ? k_add(2 * k_half_pi, -angle) : angle;
    double magnitude = mix(angle.x, t, t < 1e-9lf && !is_steep && !k_is_negative(x));
    return mix(k_with_sign_of(y, k_magnitude_bits(magnitude)), k_nan(), k_is_nan(x) || k_is_nan(y));
}

// The other side of a right triangle whose hypotenuse is 1.
double k_leg(const double x) { return mix(k_nan(), sqrt((1 - x) * (1 + x)), abs(x) <= 1); }

double k_atan(const double x) { return k_atan2(x, 1); }
double k_asin(const double x) { return k_atan2(x, k_leg(x)); }
double k_acos(const double x) { return k_atan2(k_leg(x), x); }
double k_radians(const double x) { return x * (k_half_pi.x / 90); }
double k_degrees(const double x) { return x * (90 / k_half_pi.x); }
