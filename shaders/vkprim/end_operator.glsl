// Frees the operator's macros for the next one.
#undef VKP_NAME
#undef VKP_NAMED
#undef VKP_TYPE
#undef VKP_WORDS
#undef VKP_IDENTITY
#undef VKP_COMBINE
#undef VKP_EACH_WORD
#undef VKP_PLAIN_OPERATOR
