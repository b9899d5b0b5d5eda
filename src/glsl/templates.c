#include "glsl/templates.h"

#include <ctype.h>

static const char INCLUDE[] = "#include \"";
static const char PUBLIC_FOLDER[] = "vkprim/";

/* The public files name each other without their folder. */
static const vkpi_template *find_template(const char *name, size_t length) {
    const vkpi_template *file = vkpi_templates;
    for (; file->name; file++) {
        const char *known = file->name;
        if (!memchr(name, '/', length) && strncmp(known, PUBLIC_FOLDER, strlen(PUBLIC_FOLDER)) == 0)
            known += strlen(PUBLIC_FOLDER);
        if (strlen(known) == length && memcmp(known, name, length) == 0)
            break;
    }
    return file;
}

static bool has_guard(const vkpi_template *file) {
    return strstr(file->text, "_GLSL\n#define") != NULL;
}

/* By its place among the few files with an include guard; 0 for any other. */
static uint64_t guard_bit(const vkpi_template *file) {
    uint64_t bit = has_guard(file) ? 1 : 0;
    for (const vkpi_template *earlier = vkpi_templates; bit != 0 && earlier < file; earlier++)
        bit <<= has_guard(earlier) ? 1 : 0;
    return bit;
}

static void append_marked(vkpi_text *out, const char *text, size_t length) {
    size_t done = 0;
    for (size_t i = 0; i + 1 < length; i++) {
        bool starts_word = i == 0 || !isalnum((unsigned char)text[i - 1]);
        if (starts_word && (text[i] == 'k' || text[i] == 'K') && text[i + 1] == '_') {
            vkpi_text_append(out, text + done, i + 1 - done);
            vkpi_text_add(out, VKPI_KIND_MARK);
            done = i + 1;
        }
    }
    vkpi_text_append(out, text + done, length - done);
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the templates include each other */
void vkpi_append_template(vkpi_text *out, const char *text, size_t length, uint64_t *included) {
    for (const char *end = text + length; text < end;) {
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        const char *next = newline ? newline + 1 : end;
        const vkpi_template *file = NULL;
        if (newline && strncmp(text, INCLUDE, strlen(INCLUDE)) == 0) {
            const char *name = text + strlen(INCLUDE);
            file = find_template(name, strcspn(name, "\""));
        }
        if (!file || !file->name) {
            append_marked(out, text, (size_t)(next - text));
        } else {
            uint64_t bit = guard_bit(file);
            if (!(*included & bit)) {
                *included |= bit;
                vkpi_append_template(out, file->text, strlen(file->text), included);
            }
        }
        text = next;
    }
}
