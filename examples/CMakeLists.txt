add_executable(first first.c)
target_link_libraries(first PRIVATE vkprim::vkprim)

add_library(example_support STATIC example.c)
target_include_directories(example_support PUBLIC .)
target_link_libraries(example_support PUBLIC vkprim::vkprim ${vkprim_system_libraries})

set(larger_examples clip_gradients conjugate_gradients group_by heat sampling splats)
foreach(example ${larger_examples})
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE example_support)
endforeach()

foreach(example first ${larger_examples})
  add_test(NAME example_${example} COMMAND ${example})
endforeach()
set_tests_properties(example_first PROPERTIES LABELS platform)

add_subdirectory(host_application)
