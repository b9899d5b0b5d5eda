/* Random integer expressions with helpers and macros, against the same expressions in C. Members
 * that run together give their helpers and macros the same names and other meanings. */
#include "support/program.h"
#include "support/random.h"
#include "support/samples.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    COUNT = 64,
    MEMBERS = 12,
    TEXT_SIZE = 8192
};

/* An expression's text and its value for each element. The values stay far below 2^31. */
typedef struct term {
    char text[TEXT_SIZE];
    int64_t values[COUNT];
} term;

typedef struct world {
    vkp_view x, y;
    int64_t k;     /* a value */
    int64_t scale; /* a macro, which an #if chooses */
    int64_t shift; /* a constant that a helper adds */
} world;

static term leaf(const world *w) {
    static const char *const texts[] = {
        "x", "y", "k", "SCALE", "shift", "7", "PICK(ivec2(x, y), y)", "int(i)"};
    size_t pick = random_below(LENGTH(texts));
    term t;
    strcpy(t.text, texts[pick]); /* NOLINT(clang-analyzer-security.insecureAPI.strcpy): it fits */
    for (int64_t i = 0; i < COUNT; i++) {
        int64_t x = number_whole(view_get(w->x, (uint64_t)i));
        int64_t y = number_whole(view_get(w->y, (uint64_t)i));
        const int64_t values[] = {x, y, w->k, w->scale, w->shift, 7, y, i};
        t.values[i] = values[pick];
    }
    return t;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as depth */
static term draw(const world *w, int depth) {
    static const char *const forms[] = {"(%s + %s)",
                                        "(%s - %s)",
                                        "(%s %% 256 * (%s %% 99))",
                                        "(%s / (abs(%s) + 1))",
                                        "int(%s < %s)",
                                        "int(max(%s, %s))",
                                        "max(%s, %s, 3)",
                                        "SUBTRACT(%s, %s)",
                                        "shifted(%s, %s)",
                                        "(-%s ^ ~%s)",
                                        "((%s & 255) << (%s & 7))",
                                        "(%s > 0 ? %s : -1)",
                                        "Pair(%s, %s).length"};
    if (depth == 0)
        return leaf(w);
    term a = draw(w, (int)random_below((uint64_t)depth));
    term b = draw(w, depth - 1);
    size_t pick = random_below(LENGTH(forms));
    term t;
    assert_true(snprintf(t.text, TEXT_SIZE, forms[pick], a.text, b.text) < TEXT_SIZE);
    for (int i = 0; i < COUNT; i++) {
        int64_t p = a.values[i], q = b.values[i], larger = p > q ? p : q;
        const int64_t values[] = {p + q,
                                  p - q,
                                  p % 256 * (q % 99),
                                  p / (llabs(q) + 1),
                                  p<q, larger, larger> 3 ? larger : 3,
                                  p - q,
                                  p + q * w->shift % 1000,
                                  -p ^ ~q,
                                  (p & 255) << (q & 7),
                                  p > 0 ? q : -1,
                                  q};
        t.values[i] = values[pick];
    }
    return t;
}

static void write_helpers(const world *w, char *text) {
    (void)snprintf(text, TEXT_SIZE,
                   "#define SCALE (int(IS_LARGE) * 100 + BASE)\n"
                   "#define PICK(v, x) v.x\n"
                   "#define SUBTRACT(x, k) \\\n ((x) - (k))\n"
                   "#define IS_LARGE (LEVEL > 1)\n"
                   "#define LEVEL %d\n"
                   "#if IS_LARGE\n#define BASE %d\n#else\n#define BASE %d\n#endif\n"
                   "const int shift = %d;\n"
                   "struct Pair { int x, length; };\n"
                   "int shifted(int x, int y) { return x + y * shift %% 1000; }\n"
                   "int max(int a, int b, int c) { return max(max(a, b), c); }\n",
                   w->scale >= 100 ? 2 : 1, (int)(w->scale >= 100 ? w->scale - 100 : -1),
                   (int)(w->scale >= 100 ? -1 : w->scale), (int)w->shift);
}

TEST(match_c) {
    static term terms[MEMBERS];
    static char helpers[TEXT_SIZE];
    for (int round = 0; round < (test_is_exhaustive() ? 40 : 4); round++) {
        vkp_merger *merger = test_merger(NULL);
        vkp_view outputs[MEMBERS];
        for (int m = 0; m < MEMBERS; m++) {
            /* The arrays start as random bytes, so these cover the narrow types' whole ranges. */
            world w = {array_anywhere(VKP_I8 + (vkp_type)random_below(4), COUNT),
                       array_anywhere(VKP_I8 + (vkp_type)random_below(4), COUNT),
                       random_between(0, 255), random_between(0, 199), random_between(-9, 9)};
            uint8_t k = (uint8_t)w.k;
            terms[m] = draw(&w, 1 + (int)random_below(5));
            write_helpers(&w, helpers);
            outputs[m] = array_new(VKP_I32, COUNT);
            assert_ok(
                member_add(merger, MAP(.input = w.x, .output = outputs[m], .name = terms[m].text,
                                       .fusion = {.map = terms[m].text,
                                                  .helpers = helpers,
                                                  .operands = {{"y", w.y}},
                                                  .values = {{"k", vkp_value_of(VKP_U8, &k)}}})));
        }
        arrays_upload();
        assert_ok(vkp_merger_run(merger));
        for (int m = 0; m < MEMBERS; m++) {
            test_note("%s", terms[m].text);
            array_download(outputs[m]);
            for (uint64_t i = 0; i < COUNT; i++)
                if (number_whole(view_get(outputs[m], i)) != terms[m].values[i])
                    test_fail("element %d is wrong", (int)i);
        }
        arrays_verify("after the maps");
        arrays_release();
    }
}

RUN_TESTS(CASE(match_c))
