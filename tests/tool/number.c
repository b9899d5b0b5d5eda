#include "formats/number.h"

#include "parser_test.h"

static const char *format(vkp_type type, const void *value) {
    char text[NUMBER_TEXT_SIZE];
    return pool_format("%.*s", (int)number_format(type, value, text), text);
}

static void reads_and_prints(void **state) {
    (void)state;
    static const struct {
        const char *text;
        vkp_type type;
        const char *printed;
    } cases[] = {
        {"+5", VKP_U8, "5"},
        {"-0", VKP_U8, "0"},
        {"010", VKP_I32, "10"},
        {"0xFF", VKP_U8, "255"},
        {"-0X80", VKP_I8, "-128"},
        {"1e3", VKP_I16, "1000"},
        {"1200e-2", VKP_I8, "12"},
        {"2.000000000000000000e+00", VKP_I8, "2"},
        {"0e99999999999999999999", VKP_I8, "0"},
        {"\xE2\x88\x92"
         "7",
         VKP_I8, "-7"},
        {"-9223372036854775808", VKP_I64, "-9223372036854775808"},
        {"9007199254740993.0", VKP_I64, "9007199254740993"},
        {"1.8446744073709551615e19", VKP_U64, "18446744073709551615"},
        {".5", VKP_F32, "0.5"},
        {"5.", VKP_F32, "5"},
        {"0.1", VKP_F16, "0.1"},
        {"0.1", VKP_F32, "0.1"},
        {"0.30000000000000004", VKP_F64, "0.30000000000000004"},
        {"-0", VKP_F64, "-0"},
        {"0x10", VKP_F32, "16"},
        {"1e7", VKP_F32, "10000000"},
        {"1e300", VKP_F64, "1e+300"},
        {"16777217.0000000001", VKP_F32, "16777218"}, /* a detour through double gives ...16 */
        {"2049", VKP_F16, "2048"},
        {"2051", VKP_F16, "2052"},
        {"65519", VKP_F16, "65504"},
        {"6e-8", VKP_F16, "5.96e-08"},
        {"2049.00000000000000000001", VKP_F16, "2050"},
        {"0.1", VKP_BF16, "0.1"},
        {"257", VKP_BF16, "256"},
        {"259", VKP_BF16, "260"},
        /* Each of these four is a tie once it is a double. */
        {"257.00000000000000000001", VKP_BF16, "258"},
        {"-0.025899999999999999999999e4", VKP_BF16, "-258"},
        {"0x10100000000000000001", VKP_BF16, "7.6e+22"},
        {"4.5917748078995605780028770985244e-41", VKP_BF16, "9.2e-41"},
        {"3.39e38", VKP_BF16, "3.39e+38"},
        {"-NaN", VKP_F16, "nan"},
        {"-Inf", VKP_F16, "-inf"},
        {"Infinity", VKP_F64, "inf"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        uint64_t bits = 0;
        assert_accepted(number_parse(span_of(cases[i].text), cases[i].type, &bits), cases[i].text);
        assert_string_equal(format(cases[i].type, &bits), cases[i].printed);
    }
}

static void refuses_what_does_not_fit(void **state) {
    (void)state;
    static const struct {
        const char *text;
        vkp_type type;
    } cases[] = {
        {"256", VKP_U8},
        {"-1", VKP_U64},
        {"128", VKP_I8},
        {"-129", VKP_I8},
        {"0xFF", VKP_I8},
        {"9223372036854775808", VKP_I64},
        {"18446744073709551616", VKP_U64},
        {"0x10000000000000000", VKP_U64},
        {"1.5", VKP_I32},
        {"1.00000000000000000001", VKP_I32},
        {"1e-400", VKP_I32},
        {"1e99999999999999999999", VKP_U64},
        {"nan", VKP_I32},
        {"inf", VKP_U64},
        {"65520", VKP_F16},
        {"3.4e38", VKP_BF16},
        {"1e39", VKP_F32},
        {"-1e309", VKP_F64},
    };
    uint64_t bits = 0;
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_refused(
            number_parse(span_of(cases[i].text), cases[i].type, &bits), cases[i].text,
            pool_format("'%s' does not fit %s", cases[i].text, vkp_type_name(cases[i].type)));
}

static void refuses_mistypes(void **state) {
    (void)state;
    static const char *const cases[] = {"",    "-",  ".",     "1O",    "l0",   "1.2.3", "--5",
                                        "5-",  "1e", "1e+",   "e5",    "0x",   "0x1.8", "1_000",
                                        "1 2", "5%", "nanny", "infin", "1.5f", "1/2",   "+-1"};
    double value = 0;
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_refused(number_parse(span_of(cases[i]), VKP_F64, &value), cases[i],
                       "is not a number");
}

static void assert_reads_back(vkp_type type, uint64_t bits) {
    const char *text = format(type, &bits);
    uint64_t again = 0;
    assert_accepted(number_parse(span_of(text), type, &again), text);
    if (strcmp(text, "nan") != 0)
        assert_int_equal(again, bits);
}

static void printed_floats_read_back_exactly(void **state) {
    (void)state;
    uint64_t bits = 1;
    for (uint64_t half = 0; half <= UINT16_MAX; half++) {
        bits = bits * 6364136223846793005U + 1442695040888963407U;
        assert_reads_back(VKP_F16, half);
        assert_reads_back(VKP_BF16, half);
        assert_reads_back(VKP_F32, bits >> 32);
        assert_reads_back(VKP_F64, bits);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_and_prints),
        cmocka_unit_test(refuses_what_does_not_fit),
        cmocka_unit_test(refuses_mistypes),
        cmocka_unit_test(printed_floats_read_back_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
