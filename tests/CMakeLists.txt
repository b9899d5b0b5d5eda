find_package(cmocka 1.1 CONFIG REQUIRED)

# vkprim_add_test(<name> [SOURCES <file>...] [LABELS <label>...] [LIBRARIES <target>...] [MANUAL]
#                 [SLOW_CASES])
# Builds test_<name> from <name>.c, or from SOURCES, on the harness. CTest leaves out MANUAL tests.
# With SLOW_CASES, each SLOW_CASE of the program runs in <name>_slow instead, labelled slow.
function(vkprim_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "MANUAL;SLOW_CASES" "" "SOURCES;LABELS;LIBRARIES")
  if(NOT arg_SOURCES)
    set(arg_SOURCES ${name}.c)
  endif()
  add_executable(test_${name} ${arg_SOURCES})
  target_link_libraries(test_${name} PRIVATE vkprim_test_support ${arg_LIBRARIES})
  if(arg_SLOW_CASES)
    set(patterns * slow_*)
    add_test(NAME ${name}_slow COMMAND test_${name} slow_*)
    set_tests_properties(${name}_slow PROPERTIES LABELS slow TIMEOUT 900)
  endif()
  if(NOT arg_MANUAL)
    add_test(NAME ${name} COMMAND test_${name} ${patterns})
    set_tests_properties(${name} PROPERTIES LABELS "${arg_LABELS}" TIMEOUT 900)
  endif()
endfunction()

# Makes the target a libFuzzer program, and a test of that many runs from the seeds in a folder.
function(vkprim_add_fuzzer target folder runs)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  # Named one by one, since libFuzzer would add its finds to a folder.
  file(GLOB seeds CONFIGURE_DEPENDS ${folder}/*)
  list(JOIN seeds , seeds)
  add_test(NAME ${target} COMMAND ${target} -seed=1 -runs=${runs} -max_len=1024 -seed_inputs=${seeds})
  set_tests_properties(${target} PROPERTIES LABELS fuzz TIMEOUT 300)
endfunction()

foreach(part support units primitives merger reach tool embedding docs)
  add_subdirectory(${part})
endforeach()
