# These reach inside the library, which a shared build hides. They need no device, but a linker
# that has --wrap.
if(BUILD_SHARED_LIBS OR MSVC OR APPLE)
  return()
endif()

add_library(unit_fixtures STATIC imagined_device.c)
target_include_directories(unit_fixtures PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/shaders)
target_link_libraries(unit_fixtures PUBLIC vkprim_test_support)

foreach(name capacities float_modes memory_types names policies schedule templates)
  vkprim_add_test(unit_${name} SOURCES ${name}.c LIBRARIES unit_fixtures LABELS asan)
endforeach()
# Growth is counted in calls, since a clock would make the tests flaky.
target_link_options(test_unit_schedule PRIVATE LINKER:--wrap=vkpi_footprints_overlap)
target_link_options(test_unit_names PRIVATE LINKER:--wrap=memcmp)

# For a long run: fuzz_user_code <a new folder> seeds
if(VKPRIM_FUZZ)
  add_executable(fuzz_user_code fuzz_user_code.c)
  target_link_libraries(fuzz_user_code PRIVATE unit_fixtures)
  vkprim_add_fuzzer(fuzz_user_code seeds 5000)
endif()
