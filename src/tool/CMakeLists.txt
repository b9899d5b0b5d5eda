# Everything but main is a library, which the parsers' tests and fuzzers link too.
file(GLOB tool_sources CONFIGURE_DEPENDS */*.c)
add_library(vkprim_tool_parts STATIC ${tool_sources})
target_include_directories(vkprim_tool_parts PUBLIC .)
target_compile_definitions(vkprim_tool_parts PUBLIC _GNU_SOURCE _FILE_OFFSET_BITS=64)
target_link_libraries(vkprim_tool_parts PUBLIC vkprim::vkprim Threads::Threads ${CMAKE_DL_LIBS} m)

add_executable(vkprim_tool main.c)
target_link_libraries(vkprim_tool PRIVATE vkprim_tool_parts)
