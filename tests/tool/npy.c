/* Headers that NumPy does not write today. test_formats.py has those that it does. */
#include "formats/npy.h"

#include "parser_test.h"

static struct span make_file(const char *dictionary, size_t data_bytes) {
    size_t length = strlen(dictionary);
    char *file = pool_format(NPY_MAGIC "\x01%c%c%c%s%*s", 0, (int)length, 0, dictionary,
                             (int)data_bytes, "");
    return (struct span){file, file + 10 + length + data_bytes};
}

static void reads_other_writers_headers(void **state) {
    (void)state;
    static const char *const cases[] = {
        "{'descr': '<i2', 'fortran_order': False, 'shape': (2L, 3L), }\n",
        "{\"shape\":(2,3),\"fortran_order\":False,\"descr\":\"=i2\"}",
        " { 'descr' : 'i2' , 'fortran_order' : False , 'shape' : ( 2 , 3 , ) } ",
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        struct npy_header header = {0};
        assert_accepted(npy_parse(make_file(cases[i], 12), &header), cases[i]);
        assert_int_equal(header.layout.type, VKP_I16);
        assert_int_equal(header.layout.rank, 2);
        assert_int_equal(layout_row_length(&header.layout), 3);
        assert_int_equal(header.data_offset, 10 + strlen(cases[i]));
    }
}

static void refuses_damaged_headers(void **state) {
    (void)state;
    static const struct {
        const char *entry, *reason;
    } cases[] = {
        {"", "lacks"},
        {"'shape': (-1,)", "damaged"},
        {"'shape': (1 1)", "damaged"},
        {"'shape': (99999999999999999999,)", "damaged"},
        {"'shape': (1,), 'other': 1", "damaged"},
        {"'shape': (4294967296, 4294967296)", "2^63"},
        {"'shape': (0, 4294967296, 4294967296)", "2^63"},
        {"'shape': (2,)", "truncated: its header promises 8 bytes of data, and 4 follow"},
        {"'shape': (0,)", "too long"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const char *text =
            pool_format("{'descr': '<u4', 'fortran_order': False, %s}", cases[i].entry);
        struct npy_header header;
        assert_refused(npy_parse(make_file(text, 4), &header), text, cases[i].reason);
    }
}

static void refuses_every_truncation(void **state) {
    (void)state;
    struct span file = make_file("{'descr': '<u4', 'fortran_order': False, 'shape': (), }", 4);
    struct npy_header header;
    assert_true(npy_parse(file, &header));
    while (file.end-- > file.at)
        assert_refused(npy_parse(file, &header), "a prefix",
                       span_starts(file, NPY_MAGIC) ? "truncated" : "not a .npy file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_other_writers_headers),
        cmocka_unit_test(refuses_damaged_headers),
        cmocka_unit_test(refuses_every_truncation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
