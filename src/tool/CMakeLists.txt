# Everything but main is a library, which the parsers' tests and fuzzers link too.
file(GLOB tool_sources CONFIGURE_DEPENDS */*.c)
list(FILTER tool_sources EXCLUDE REGEX "/system/[^/]*$")
add_library(vkprim_tool_parts STATIC ${tool_sources} system/${vkprim_system}.c)
target_include_directories(vkprim_tool_parts PUBLIC .)
target_compile_definitions(vkprim_tool_parts PRIVATE _FILE_OFFSET_BITS=64)
target_link_libraries(vkprim_tool_parts PUBLIC vkprim::vkprim vkprim_platform)

add_executable(vkprim_tool main.c)
target_link_libraries(vkprim_tool PRIVATE vkprim_tool_parts)

# CMake embeds a manifest only with Microsoft's tools.
if(MINGW)
  enable_language(RC)
  target_sources(vkprim_tool PRIVATE system/manifest.rc)
elseif(WIN32)
  target_sources(vkprim_tool PRIVATE system/vkprim.manifest)
endif()
