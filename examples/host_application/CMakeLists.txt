find_path(VOLK_INCLUDE_DIR volk.h PATH_SUFFIXES volk REQUIRED)
find_program(GLSLANG_VALIDATOR glslangValidator REQUIRED)

add_executable(host_application culling.c device.c main.c memory.c renderer.c scene.c)
target_include_directories(host_application SYSTEM PRIVATE ${VOLK_INCLUDE_DIR}
                                                           ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(host_application PRIVATE example_support)

foreach(stage vert frag)
  add_custom_command(OUTPUT sprite.${stage}.h
    COMMAND ${GLSLANG_VALIDATOR} --quiet -V --vn sprite_${stage} -o sprite.${stage}.h
            ${CMAKE_CURRENT_SOURCE_DIR}/sprite.${stage}
    DEPENDS sprite.${stage} VERBATIM)
  target_sources(host_application PRIVATE sprite.${stage}.h)
endforeach()

add_test(NAME example_host_application COMMAND host_application --validate)
