# A project of its own, since its programs need the drivers that .ci/compilers fetches.
cmake_minimum_required(VERSION 3.21)
project(vkprim_compilers LANGUAGES C)

set(VKPRIM_BUILD_TOOL ON)
add_subdirectory(../.. vkprim)
include(../../cmake/CompilerFlags.cmake)

add_executable(compile_for_gpu main.c cases.c watched_device.c)
target_link_libraries(compile_for_gpu PRIVATE vkprim::vkprim ${CMAKE_DL_LIBS})

add_library(i915_stub MODULE i915_stub.c)
