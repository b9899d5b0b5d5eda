# Flags for all of vkprim's own targets. They have directory scope, so no parent project sees them.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
# Only in standard C does gcc round a float when it is assigned. On i386 it would keep 80 bits.
set(CMAKE_C_EXTENSIONS OFF)

if(MSVC)
  add_compile_options(/utf-8 /experimental:c11atomics)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
elseif(VKPRIM_STRICT)
  set(warnings -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wvla -Werror)
  if(MINGW)
    # Its isnan, isfinite and signbit cause this warning for any double.
    list(APPEND warnings -Wno-float-conversion)
  endif()
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:${warnings}>")
endif()

# gcc notes that 64-bit atomics moved in its version 11. No public structure has one.
if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-psabi)
endif()

# Windows looks for a program's DLLs beside it.
if(WIN32 AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
# Otherwise every program would need the compiler's own DLLs.
if(MINGW)
  add_link_options(-static)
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
