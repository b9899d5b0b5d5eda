/* Splits the user's GLSL into tokens, just finely enough to rename and check it. */
#ifndef VKPI_GLSL_TOKENS_H
#define VKPI_GLSL_TOKENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum vkpi_token_class {
    VKPI_TOKEN_END,
    VKPI_TOKEN_NAME,
    VKPI_TOKEN_NUMBER,
    VKPI_TOKEN_SYMBOL,
    VKPI_TOKEN_INVALID /* a byte that GLSL lacks, or a comment that never ends */
} vkpi_token_class;

typedef struct vkpi_token {
    vkpi_token_class class;
    const char *text;
    size_t length;
    uint32_t line;
    bool after_space;
    bool starts_line; /* as the preprocessor sees it, so not after a backslash */
} vkpi_token;

/* Stands before the text's first token. */
vkpi_token vkpi_token_start(const char *text);
vkpi_token vkpi_token_after(const vkpi_token *token);
bool vkpi_token_is(const vkpi_token *token, const char *text);

/* words is a list with a space after each. */
bool vkpi_token_is_one_of(const vkpi_token *token, const char *words);

/* Whether text, which may be null, has a token among words. */
bool vkpi_text_mentions(const char *text, const char *words);

#endif
