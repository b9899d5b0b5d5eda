#include "formats/npy.h"

#include "base/pool.h"
#include "formats/number.h"

#include <inttypes.h>

enum {
    DATA_ALIGNMENT = 64,
    VERSION_1_PREFIX = 10 /* the magic, the version and the header's length */
};

/* What the header's Python dictionary says. */
struct entries {
    struct span descr;
    bool fortran_order;
    uint32_t rank;
    uint64_t shape[MAX_RANK];
    bool has_descr, has_order, has_shape;
};

static const char *dtype_code(vkp_type type) {
    char kind = vkp_type_name(type)[0];
    return pool_format("%c%u", kind, vkp_type_size(type));
}

static const char *refused_dtype_name(struct span code) {
    static const struct {
        const char *prefix, *name;
    } names[] = {
        {"c8", "complex64"}, {"c16", "complex128"}, {"c", "complex"},         {"f16", "float128"},
        {"f12", "float96"},  {"U", "str"},          {"S", "bytes"},           {"O", "object"},
        {"M", "datetime64"}, {"m", "timedelta64"},  {"V", "structured void"},
    };
    for (size_t i = 0; i < LENGTH(names); i++)
        if (span_starts(code, names[i].prefix))
            return names[i].name;
    return "unknown";
}

static bool parse_dtype(struct span descr, vkp_type *type, bool *boolean) {
    struct span code = descr;
    if (is_one_of(span_peek(code), "<>|="))
        code.at++;
    bool pair = span_length(code) == 2;
    *boolean = pair && span_starts(code, "b1");
    for (*type = VKP_I8; pair && *type <= VKP_F64; (*type)++)
        if (*boolean ? *type == VKP_U8
                     : code.at[0] == vkp_type_name(*type)[0] &&
                           code.at[1] == (char)('0' + vkp_type_size(*type)))
            return true;
    /* This is how NumPy saves the bfloat16 that other packages add. */
    if (span_is(code, "V2"))
        return FAIL("the dtype %s names no type; " NPY_LACKS_BF16, span_quote(descr));
    return FAIL("the dtype %s (%s) is not supported; use bool, an integer or a float of up to 64 "
                "bits",
                span_quote(descr), refused_dtype_name(code));
}

static void skip_blanks(struct span *text) {
    while (is_one_of(span_peek(*text), " \t\r\n"))
        text->at++;
}

static bool take_token(struct span *text, const char *token) {
    skip_blanks(text);
    return span_take(text, token);
}

static bool take_string(struct span *text, struct span *string) {
    if (!take_token(text, "'") && !take_token(text, "\""))
        return false;
    const char *close = memchr(text->at, text->at[-1], span_length(*text));
    if (!close)
        return false;
    *string = (struct span){text->at, close};
    text->at = close + 1;
    return true;
}

static bool take_shape(struct span *text, struct entries *entries) {
    if (!take_token(text, "("))
        return false;
    for (entries->rank = 0; !take_token(text, ")"); entries->rank++) {
        if (entries->rank == MAX_RANK ||
            !number_parse(span_take_digits(text), VKP_U64, &entries->shape[entries->rank]))
            return false;
        span_take(text, "L"); /* Python 2's long */
        if (!take_token(text, ",") && span_peek(*text) != ')')
            return false;
    }
    return true;
}

static bool take_entry(struct span *text, struct entries *entries) {
    struct span key;
    if (!take_string(text, &key) || !take_token(text, ":"))
        return false;
    if (span_is(key, "descr")) {
        entries->has_descr = take_string(text, &entries->descr);
        return entries->has_descr;
    }
    if (span_is(key, "fortran_order")) {
        entries->fortran_order = take_token(text, "True");
        entries->has_order = entries->fortran_order || take_token(text, "False");
        return entries->has_order;
    }
    entries->has_shape = span_is(key, "shape") && take_shape(text, entries);
    return entries->has_shape;
}

static bool parse_dictionary(struct span text, struct entries *entries) {
    bool ok = take_token(&text, "{");
    while (ok && !take_token(&text, "}"))
        ok = take_entry(&text, entries) && (take_token(&text, ",") || span_peek(text) == '}');
    skip_blanks(&text);
    if (!ok && !entries->has_descr && span_peek(text) == '[')
        return FAIL("the structured dtype %s is not supported; save one field at a time",
                    span_quote(text));
    if (!ok || text.at != text.end)
        return FAIL("the .npy header is damaged at %s", span_quote(text));
    if (!entries->has_descr || !entries->has_order || !entries->has_shape)
        return FAIL("the .npy header lacks one of descr, fortran_order and shape");
    return true;
}

static bool find_dictionary(struct span file, struct span *dictionary) {
    if (!span_take(&file, NPY_MAGIC))
        return FAIL("not a .npy file: it does not start with \\x93NUMPY");
    if (span_length(file) >= 2 + sizeof(uint32_t)) {
        unsigned major = (unsigned char)file.at[0];
        unsigned minor = (unsigned char)file.at[1];
        if (major < 1 || major > 3 || minor != 0)
            return FAIL(".npy version %u.%u is not supported, only 1.0 to 3.0", major, minor);
        uint32_t length = 0;
        size_t length_size = major == 1 ? sizeof(uint16_t) : sizeof(uint32_t);
        memcpy(&length, file.at + 2, length_size);
        file.at += 2 + length_size;
        if (length <= span_length(file)) {
            *dictionary = (struct span){file.at, file.at + length};
            return true;
        }
    }
    return FAIL("the file is truncated inside its .npy header");
}

bool npy_parse(struct span file, struct npy_header *header) {
    struct span dictionary;
    struct entries entries = {0};
    vkp_type type = 0;
    bool boolean = false;
    if (!find_dictionary(file, &dictionary) || !parse_dictionary(dictionary, &entries) ||
        !parse_dtype(entries.descr, &type, &boolean) ||
        !layout_make(type, entries.rank, entries.shape, &header->layout))
        return false;
    header->layout.boolean = boolean;
    header->data_offset = (size_t)(dictionary.end - file.at);
    header->big_endian = span_starts(entries.descr, ">") && vkp_type_size(type) > 1;
    header->fortran_order = entries.fortran_order && entries.rank > 1 && header->layout.count > 1;

    uint64_t promised = layout_bytes(&header->layout);
    uint64_t present = span_length(file) - header->data_offset;
    if (present != promised)
        return FAIL("the file is %s: its header promises %" PRIu64 " bytes of data, and %" PRIu64
                    " follow",
                    present < promised ? "truncated" : "too long", promised, present);
    return true;
}

void npy_write_header(const struct layout *layout, FILE *stream) {
    const char *shape = "";
    for (uint32_t axis = 0; axis < layout->rank; axis++)
        shape = pool_format("%s%s%" PRIu64, shape, axis ? ", " : "", layout->shape[axis]);
    const char *dictionary = pool_format(
        "{'descr': '%c%s', 'fortran_order': False, 'shape': (%s%s), }",
        vkp_type_size(layout->type) == 1 ? '|' : '<',
        layout->boolean ? "b1" : dtype_code(layout->type), shape, layout->rank == 1 ? "," : "");
    size_t data_offset =
        ((VERSION_1_PREFIX + strlen(dictionary)) / DATA_ALIGNMENT + 1) * DATA_ALIGNMENT;
    int length = (int)(data_offset - VERSION_1_PREFIX);
    fprintf(stream, NPY_MAGIC "%c%c%c%c%-*s\n", 1, 0, length % 256, length / 256, length - 1,
            dictionary);
}
