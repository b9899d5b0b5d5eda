find_package(Vulkan REQUIRED)

add_library(vkprim_test_support STATIC
  arrays.c commands.c expressions.c harness.c member.c program.c random.c samples.c vulkan_spy.c
  reference/expression.c reference/fold.c reference/host_view.c reference/input.c
  reference/keys.c reference/move.c reference/number.c reference/scatter.c reference/segments.c)
target_include_directories(vkprim_test_support PUBLIC .. ${CMOCKA_INCLUDE_DIR})
target_compile_definitions(vkprim_test_support PUBLIC _DEFAULT_SOURCE _USE_MATH_DEFINES)
# The reference rounds every float operation, as the ordered fold must.
target_compile_options(vkprim_test_support PUBLIC $<IF:$<BOOL:${MSVC}>,/fp:precise,-ffp-contract=off>)
target_link_libraries(vkprim_test_support
  PUBLIC vkprim::vkprim vkprim_platform Vulkan::Vulkan ${CMOCKA_LIBRARIES})
