#include "formats/text.h"

#include "parser_test.h"

/* Gives the values with a space before each. */
static bool read_all(const char *text, enum comma_role comma, const char **values) {
    struct contents contents = {.bytes = pool_format("%s", text), .size = strlen(text)};
    struct text_reader reader = text_open("f", &contents, comma);
    struct text_survey survey;
    if (!text_survey(reader, &contents, &survey))
        return false;
    *values = "";
    for (uint64_t i = 0; i < survey.count; i++) {
        double value = 0;
        if (!text_read(&reader, VKP_F64, 1, &value))
            return false;
        *values = pool_format("%s %.10g", *values, value);
    }
    return true;
}

static void assert_reads(const char *text, enum comma_role comma, const char *expected) {
    const char *values = "";
    assert_accepted(read_all(text, comma, &values), text);
    assert_string_equal(values, expected);
}

static void assert_stops(const char *text, enum comma_role comma, const char *reason) {
    const char *values = "";
    assert_refused(read_all(text, comma, &values), text, reason);
}

static void reads_every_layout(void **state) {
    (void)state;
    static const char *const cases[] = {
        "1 2 3 4",
        "  1   2\n\n\n 3\t4  \n",
        "1,2,3,4",
        "1, 2\n3 , 4",
        "1;2\n3; 4",
        "1;2;\n3;4;\n;;\n",
        "1, 2,\n3, 4",
        "Report\n\"\"\nx\n1 2 3 4",
        "1\r\n2\r\n3\r\n4\r\n",
        "1\r2\r3\r4\r",
        "\t1\n\t2\n3\t\n4",
        "1\t2\t\n3\t4\t\n",
        "\357\273\2771 2 3 4",
        "# 9\n1 2 # 9, 9\n// 9\n3 4\n#",
        "\"1\",\"2\"\n'3',\" 4 \"",
        "+1 2e0 0x3 4.0",
        "value\n1\n2\n3\n4",
        "x,y\n1,2\n3,4",
        "\"x1\",\"x2\"\n1,2\n3,4",
        "Sales 2024\n\nregion a;region b\n1;2\n3;4",
        "Report,,\n,,\nx,y\n1,2\n3,4",
        "Results of run 7 (mm)\n-----\n1 2 3 4",
        "Größe\n1 2 3 4",
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_reads(cases[i], COMMA_UNSTATED, " 1 2 3 4");
    assert_reads("", COMMA_UNSTATED, "");
    assert_reads("\n # nothing\n", COMMA_UNSTATED, "");
    assert_reads("NaN\n-Inf\n1", COMMA_UNSTATED, " nan -inf 1");
}

static void never_skips_a_mistake(void **state) {
    (void)state;
    static const struct {
        const char *text, *reason;
    } cases[] = {
        {"1\n2\n3x\n", "f:3: '3x' is not a number"},
        {"1\r\n\r\nabc\r\n2", "f:3: 'abc'"},
        {"1O\n2\n", "f:1: '1O'"},
        {"l0\n2\n", "f:1: 'l0'"},
        {"O.5\n2\n", "f:1: 'O.5'"},
        {"\xEF\xBC\x91\n2", "f:1:"},
        {"O\n2", "f:1: 'O'"},
        {"$5\n2\n", "f:1: '$5'"},
        {"1.2.3\n2\n", "f:1: '1.2.3'"},
        {"value\n1O\n2\n", "f:2: '1O'"},
        {"abc 2 3\n4 5 6", "f:1: 'abc'"},
        {"x,2\n3,4", "f:1: 'x'"},
        {"N/A\n2", "f:1: 'N/A'"},
        {"nann\n2", "f:1: 'nann'"},
        {"-\n2", "f:1: '-'"},
        {"abc\n", "f:1: 'abc'"},
        {"1\n#N/A\n2", "f:2: '#N/A'"},
        {"#DIV/0!\n2", "f:1: '#DIV/0!'"},
        {"1.#INF", "f:1: '1.#INF'"},
        {"1\n\"2\n3", "f:2: '\"2'"},
        {"\"1\"2", "f:1: '\"1\"2'"},
        {"1\n2\n3\nTotal 6", "f:4: 'Total'"},
        {"1\n2\xC2\xA0"
         "000",
         "f:2:"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_stops(cases[i].text, COMMA_UNSTATED, cases[i].reason);
}

static void refuses_error_cells_in_any_language(void **state) {
    (void)state;
    static const char *const cells[] = {
        "#WERT!",
        "#NV",
        "####",
        "##",
        "#N/A",
        "#DIV/0!",
        "#¡VALOR!",
        "#¿NOMBRE?",
        "#ЗНАЧ!",
        "#Н/Д",
        "#Δ/Υ",
        "#HIÁNYZIK",
        "#GETTING_DATA",
        "#ОЖИДАНИЕ_ДАННЫХ",
        "#N/A Field Not Applicable",
    };
    static const struct {
        const char *before, *after, *line;
    } places[] = {
        {"a;b\n", ";2\n3;4", "f:2"},
        {"a,b\n1,", "\n3,4", "f:2"},
        {"1\t2\n", "\tnan", "f:2"},
        {"1 2\n3 ", "", "f:2"},
        {"1 2\n", " 4 # a long note", "f:2"},
        {"1\n", "\n3", "f:2"},
        {"value\n", "\n3", "f:2"},
        {"", "\n3", "f:1"},
        {"", ";#NV\n3;4", "f:1"},
        {"# note\n", ";2\n3;4", "f:2"},
    };
    for (size_t i = 0; i < LENGTH(cells); i++)
        for (size_t j = 0; j < LENGTH(places); j++)
            assert_stops(pool_format("%s%s%s", places[j].before, cells[i], places[j].after),
                         COMMA_UNSTATED, pool_format("%s: '#", places[j].line));
    assert_stops("1,5\n#NV", COMMA_DECIMAL, "f:2: '#NV' looks like a spreadsheet's error");
}

static void skips_comments(void **state) {
    (void)state;
    static const char *const comments[] = {
        "#",
        "# NV",
        "#note",
        "#Note!",
        "#km/h",
        "#9,9",
        "#1E3",
        "#-----",
        "#x,y",
        "#X,Y",
        "#TODO check this",
        "## Part two",
        "### Title ###",
        "#注释",
        "#примечание",
        "//NV",
        "#!/bin/cat",
    };
    for (size_t i = 0; i < LENGTH(comments); i++)
        assert_reads(pool_format("%s\n1 %s\n%s\n2", comments[i], comments[i], comments[i]),
                     COMMA_UNSTATED, " 1 2");
    assert_reads("########\r\n# Title\r\n########\r\nx\r\n1 2", COMMA_UNSTATED, " 1 2");
    assert_reads("########\n# Title\n########\n", COMMA_UNSTATED, "");
}

static void refuses_empty_cells(void **state) {
    (void)state;
    static const char *const cases[] = {
        "1,2,3\n4,,6", "1,2,3\n,5,6",     "1,2,3\n4,5,", "1;2\n3; ;4",      "x,y\n,\n1,2",
        "1;2\n;\n3;4", "x;y\n1;",         "1;2\n3;;",    "1\t2\t3\n4\t\t6", "1\t2\n\t4\n",
        "1\t2\n3\t\n", "1\t2\n3\t\n5\t6", "1\n\"\"\n3",  "Title\n,a\n0,5",  "x,y\n,\n# note\n1,2",
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_stops(cases[i], COMMA_UNSTATED, "f:2: a cell is empty");
}

static void refuses_uneven_rows_in_a_table(void **state) {
    (void)state;
    static const struct {
        const char *text, *reason;
    } cases[] = {
        {"a,b\n1,2\n3\n4,5", "f:3: this row has 1 value, but line 2 has 2"},
        {"a,b\n1,2\n3,4,5\n6,7", "f:3: this row has 3 values, but line 2 has 2"},
        {"a,b\n1\n2,3\n4,5", "f:3: this row has 2 values, but line 2 has 1"},
        {"a,b\n1,2\n3,4\n5\n", "f:4: this row has 1 value"},
        {"a;b\r\n1;2\r\n\r\n# note\r\n3\r\n4;5", "f:5: this row has 1 value"},
        {"a\tb\n1\t2\n3\n4\t5", "f:3: this row has 1 value"},
        {"x y\n1 2\n3\n4 5", "f:3: this row has 1 value"},
        {"x y z\n1 2\n3 4 5", "f:3: this row has 3 values"},
        {"Report\nnet size, \"weight, kg\"\n1, 2\n3\n4, 5", "f:4: this row has 1 value"},
        {"\"net size\" weight\n1 2\n3", "f:3: this row has 1 value"},
        {"price\n900\n1 200\n800", "f:3: this row has 2 values"},
        {"1,2,3\n4,5\n6,7,8", "f:2: this row has 2 values, but line 1 has 3"},
        {"1;2\n3;4\n5\n6;7", "f:3: this row has 1 value"},
        {"  1\t2\n  3\n  4\t5", "f:2: this row has 1 value"},
        {"\" 1\",\"2.5\"\n\"3\"\n\"4\",\"5\"", "f:2: this row has 1 value"},
        {"a;b;\n1;2;\n3;4;\n5\n", "f:4: this row has 1 value"},
        {"a;b;\n1;2;\n3;\n4;5;", "f:3: a cell is empty"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_stops(cases[i].text, COMMA_UNSTATED, cases[i].reason);
    assert_stops("a;b\n1,5;2\n3,5\n4;5", COMMA_DECIMAL, "f:3: this row has 1 value");
}

static void reads_lists_of_any_shape(void **state) {
    (void)state;
    static const char *const cases[] = {
        "1 2\n3\n4 5 6",         "1, 2, 3\n4\n5, 6", "1,2,3\n4 5\n6",
        "1,2,3,4\n5,6",          "1,2\n3,4,5,6",     "Results of the run\n1 2\n3\n4 5 6",
        "values\n1 2 3\n4\n5 6",
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_reads(cases[i], COMMA_UNSTATED, " 1 2 3 4 5 6");
}

static void does_not_guess_at_commas(void **state) {
    (void)state;
    static const char *const doubtful[] = {
        "7\n1,5",   "7\n-1,5\n2,5", "7\n1,5;2,5",      "7\n1,5 2,5",   "7\n1,5, 2,5",
        "7\n1,000", "7\n1,234,567", "7\n1,234.5",      "7\n1.234,5",   "7\n100,000,000",
        "7\n1,5e3", "a;b\n1,5;2",   "Weight, kg\n1,5", "Title,,\n1,5",
    };
    for (size_t i = 0; i < LENGTH(doubtful); i++)
        assert_stops(doubtful[i], COMMA_UNSTATED, "f:2: the comma in");
    assert_stops("1\n\"1,5\"", COMMA_UNSTATED, "f:2: '1,5' is not a number; for a comma");

    assert_stops("1;2\n3;4.000", COMMA_UNSTATED, "f:2: the point in '4.000'");

    assert_stops("a\tb\n1.200\t3\n5\t45.000", COMMA_UNSTATED, "f:2: the point in '1.200'");

    assert_reads("1\t1.500\n2\t2.250", COMMA_UNSTATED, " 1 1.5 2 2.25");
    assert_reads("1.200\t3\n5\t4.5", COMMA_UNSTATED, " 1.2 3 5 4.5");
    assert_reads("1.200E+03\t3\n5\t4.500e4", COMMA_UNSTATED, " 1200 3 5 45000");
    assert_reads("1.200E+03;3", COMMA_UNSTATED, " 1200 3");
    assert_reads("1.500;2.250", COMMA_UNSTATED, " 1.5 2.25");
    assert_reads("1;2.5;4.000", COMMA_UNSTATED, " 1 2.5 4");
    assert_reads("1,5\n1,2,3", COMMA_UNSTATED, " 1 5 1 2 3");
    assert_reads("1.5,2.5", COMMA_UNSTATED, " 1.5 2.5");
    assert_reads("100,200,300", COMMA_UNSTATED, " 100 200 300");
}

static void obeys_a_stated_comma(void **state) {
    (void)state;
    assert_reads("1,5\n2,5", COMMA_SEPARATOR, " 1 5 2 5");
    assert_reads("1,5;\"-2,25\"\n1.234,5 7", COMMA_DECIMAL, " 1.5 -2.25 1234.5 7");
    assert_reads("1,234,567 1,000.5 12", COMMA_THOUSANDS, " 1234567 1000.5 12");
    assert_stops("1,5\n1.5", COMMA_DECIMAL, "f:2: '1.5'");
    assert_stops("1,2,3", COMMA_DECIMAL, "f:1: '1,2,3'");
    assert_stops("1,50", COMMA_THOUSANDS, "f:1: '1,50'");
}

static void finds_the_line_of_a_position(void **state) {
    (void)state;
    char text[] = "index\n# comment\n5 6\n\n7\n";
    struct contents contents = {.bytes = text, .size = strlen(text)};
    struct text_reader reader = text_open("f", &contents, COMMA_UNSTATED);
    assert_int_equal(text_line_of(reader, 1), 3);
    assert_int_equal(text_line_of(reader, 2), 5);
    assert_int_equal(text_line_of(reader, 3), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_layout),
        cmocka_unit_test(never_skips_a_mistake),
        cmocka_unit_test(refuses_error_cells_in_any_language),
        cmocka_unit_test(skips_comments),
        cmocka_unit_test(refuses_empty_cells),
        cmocka_unit_test(refuses_uneven_rows_in_a_table),
        cmocka_unit_test(reads_lists_of_any_shape),
        cmocka_unit_test(does_not_guess_at_commas),
        cmocka_unit_test(obeys_a_stated_comma),
        cmocka_unit_test(finds_the_line_of_a_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
