# Flags for all of vkprim's own targets. They have directory scope, so no parent project sees them.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)

if(VKPRIM_STRICT)
  set(warnings -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:${warnings}>")
endif()

if(VKPRIM_SANITIZE)
  add_compile_options(-fsanitize=${VKPRIM_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  # With the C++ part, reports name the library that called new: shaderc, or the driver.
  add_link_options(-fsanitize=${VKPRIM_SANITIZE}
                   $<$<LINK_LANG_AND_ID:C,Clang>:-fsanitize-link-c++-runtime>)
endif()

if(VKPRIM_FUZZ)
  if(NOT CMAKE_C_COMPILER_ID MATCHES Clang)
    message(FATAL_ERROR "VKPRIM_FUZZ needs clang: use a new build folder with CC=clang.")
  endif()
  # Coverage only. Each fuzz target adds -fsanitize=fuzzer to its own link.
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()
