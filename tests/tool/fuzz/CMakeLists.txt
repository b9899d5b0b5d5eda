# For a long run: fuzz_<name> <a new folder> seeds/<name>
foreach(name IN ITEMS npy text job cache)
  add_executable(fuzz_${name} ${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE vkprim_tool_parts)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  # Named one by one, since libFuzzer would add its finds to a folder.
  file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
  list(JOIN seeds , seeds)
  add_test(NAME fuzz_${name}
           COMMAND fuzz_${name} -seed=1 -runs=50000 -max_len=1024 -seed_inputs=${seeds})
  set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz TIMEOUT 300)
endforeach()
target_include_directories(fuzz_cache SYSTEM PRIVATE ${VKPRIM_XXHASH_INCLUDE_DIR})
