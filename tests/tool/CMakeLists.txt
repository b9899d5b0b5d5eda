if(NOT TARGET vkprim_tool)
  return()
endif()

foreach(parser IN ITEMS number text npy job)
  add_executable(test_tool_${parser} ${parser}.c)
  target_include_directories(test_tool_${parser} PRIVATE ${CMOCKA_INCLUDE_DIR})
  target_link_libraries(test_tool_${parser} PRIVATE vkprim_tool_parts ${CMOCKA_LIBRARIES})
  add_test(NAME tool_${parser} COMMAND test_tool_${parser})
  set_tests_properties(tool_${parser} PROPERTIES LABELS core)
endforeach()

# The system's Python comes first, since it is the one that sees the distribution's NumPy.
find_program(VKPRIM_PYTHON python3 HINTS /usr/bin REQUIRED)
foreach(topic IN ITEMS commands errors expressions formats jobs map outputs resources temporaries)
  add_test(NAME tool_${topic}
           COMMAND ${VKPRIM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${topic}.py)
  set_tests_properties(tool_${topic} PROPERTIES
                       ENVIRONMENT VKPRIM_TOOL=$<TARGET_FILE:vkprim_tool> TIMEOUT 600)
endforeach()
set_tests_properties(tool_resources PROPERTIES LABELS large)

if(VKPRIM_FUZZ)
  add_subdirectory(fuzz)
endif()
