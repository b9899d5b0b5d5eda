/* Splits the user's GLSL into tokens. */
#ifndef VKPI_USER_TOKENS_H
#define VKPI_USER_TOKENS_H

#include "base/text.h"

typedef enum vkpi_token_class {
    VKPI_TOKEN_END,
    VKPI_TOKEN_NAME,
    VKPI_TOKEN_NUMBER,
    VKPI_TOKEN_SYMBOL,
    VKPI_TOKEN_INVALID /* a byte that GLSL lacks, or a comment that never ends */
} vkpi_token_class;

typedef struct vkpi_token {
    vkpi_string text;
    vkpi_token_class sort;
    uint32_t line;
    bool starts_line;         /* as the preprocessor sees it, so not after a backslash */
    const char *line_comment; /* the text of the first // comment since the token before, or null */
} vkpi_token;

vkpi_token vkpi_first_token(const char *text);
vkpi_token vkpi_token_after(const vkpi_token *token);

static inline bool vkpi_token_is(const vkpi_token *token, const char *text) {
    return vkpi_string_is(token->text, text);
}

/* Whether the token is a whole number without a suffix, and if so its value. */
bool vkpi_is_plain_integer(const vkpi_token *token, uint64_t *value);

/* Whether it is a number with a point or an exponent, and without a suffix. */
bool vkpi_is_plain_fraction(const vkpi_token *token);

#endif
