// Numbers of about 106 bits, each the sum of a double and a much smaller one (Dekker, 1971). This
// relies on float arithmetic being neither fused nor reordered.

dvec2 k_two_sum(const double a, const double b) {
    double sum = a + b;
    double b_part = sum - a;
    return dvec2(sum, (a - (sum - b_part)) + (b - b_part));
}

dvec2 k_halves(const double a) {
    double spread = a * 134217729.0lf; // 2^27 + 1
    double high = spread - (spread - a);
    return dvec2(high, a - high);
}

dvec2 k_two_product(const double a, const double b) {
    dvec2 x = k_halves(a), y = k_halves(b);
    double product = a * b;
    return dvec2(product, ((x.x * y.x - product) + x.x * y.y + x.y * y.x) + x.y * y.y);
}

dvec2 k_add(const dvec2 a, const dvec2 b) {
    dvec2 sum = k_two_sum(a.x, b.x);
    return k_two_sum(sum.x, sum.y + (a.y + b.y));
}

dvec2 k_multiply(const dvec2 a, const dvec2 b) {
    dvec2 product = k_two_product(a.x, b.x);
    return k_two_sum(product.x, product.y + (a.x * b.y + a.y * b.x));
}
