find_program(GLSLANG_VALIDATOR glslangValidator REQUIRED)

add_library(embedding_fixtures STATIC
  fixtures/application.c fixtures/device_allocator.c fixtures/host_allocator.c fixtures/workload.c)
target_link_libraries(embedding_fixtures PUBLIC vkprim_test_support)

function(add_embedding_test name)
  vkprim_add_test(embedding_${name} SOURCES ${name}.c LIBRARIES embedding_fixtures ${ARGN})
endfunction()

add_embedding_test(adoption)
add_embedding_test(cache LABELS asan)
target_include_directories(test_embedding_cache SYSTEM PRIVATE ${VKPRIM_XXHASH_INCLUDE_DIR})
add_embedding_test(debugging)
add_embedding_test(external merger_plans)
add_embedding_test(faults LABELS asan slow)
add_embedding_test(includes LABELS core 32bit)
add_embedding_test(memory)
add_embedding_test(overflow LABELS core 32bit)
add_embedding_test(pipelines merger_plans LABELS asan)
target_compile_definitions(test_embedding_pipelines PRIVATE
  RELEASED_CACHE="${CMAKE_CURRENT_SOURCE_DIR}/data/first_release.cache")
add_embedding_test(recording LABELS asan)
add_embedding_test(threads LABELS threads platform)
add_embedding_test(timeouts LABELS core 32bit)

# These need glibc's heap statistics, faults on a CPU driver's threads, and SPIRV-Tools.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  find_package(SPIRV-Tools CONFIG REQUIRED)
  target_sources(embedding_fixtures PRIVATE fixtures/guarded.c)
  add_embedding_test(endurance LABELS large)
  add_embedding_test(guard_pages LABELS slow)
  add_embedding_test(spirv LIBRARIES SPIRV-Tools-static stdc++)
endif()

file(GLOB public_includes ${VKPRIM_GLSL_DIR}/vkprim/*.glsl)
function(embed_includes_shader name)
  add_custom_command(OUTPUT ${name}.h
    COMMAND ${GLSLANG_VALIDATOR} --quiet --target-env vulkan1.2 -I${VKPRIM_GLSL_DIR} ${ARGN}
            --vn ${name} -o ${name}.h ${CMAKE_CURRENT_SOURCE_DIR}/includes.comp
    DEPENDS includes.comp ${public_includes} VERBATIM)
  target_sources(test_embedding_includes PRIVATE ${name}.h)
endfunction()
embed_includes_shader(includes_subgroups)
embed_includes_shader(includes_shared -DVKP_SHARED_MEMORY_PATH)
target_include_directories(test_embedding_includes SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
