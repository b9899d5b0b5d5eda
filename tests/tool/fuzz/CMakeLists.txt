# For a long run: fuzz_<name> <a new folder> seeds/<name>
foreach(name IN ITEMS npy text job cache)
  add_executable(fuzz_${name} ${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE vkprim_tool_parts)
  vkprim_add_fuzzer(fuzz_${name} seeds/${name} 50000)
endforeach()
target_include_directories(fuzz_cache SYSTEM PRIVATE ${VKPRIM_XXHASH_INCLUDE_DIR})
