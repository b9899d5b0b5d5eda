add_executable(first first.c)
target_link_libraries(first PRIVATE vkprim::vkprim)

add_library(example_support STATIC example.c)
target_include_directories(example_support PUBLIC .)
target_compile_definitions(example_support PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(example_support PUBLIC vkprim::vkprim m)

foreach(example clip_gradients conjugate_gradients heat)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE example_support)
endforeach()

foreach(example first clip_gradients conjugate_gradients heat)
  add_test(NAME example_${example} COMMAND ${example})
endforeach()

add_subdirectory(host_application)
