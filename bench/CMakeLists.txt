find_package(Threads REQUIRED)
find_program(VKPRIM_GLSLANG glslangValidator REQUIRED)

foreach(shader empty textbook)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/shaders/${shader}.comp)
  add_custom_command(OUTPUT ${shader}_spirv.h
    COMMAND ${VKPRIM_GLSLANG} --quiet --target-env vulkan1.2 --vn ${shader}_spirv
            -o ${shader}_spirv.h ${source}
    DEPENDS ${source} VERBATIM)
endforeach()

add_executable(vkprim-bench
  bench.c cases.c check.c check_grouped.c compile_ahead.c dataset.c device.c device_cases.c
  first_cases.c gpu_clock.c grouped_cases.c host.c host_cases.c host_solver.c main.c options.c
  ours.c ours_grouped.c pipelines.c report.c rivals.c segment_walk.c supervisor.c targets.c
  textbook.c transfer.c workload.c
  empty_spirv.h textbook_spirv.h)
target_include_directories(vkprim-bench SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(vkprim-bench PRIVATE VK_NO_PROTOTYPES _DEFAULT_SOURCE)
target_link_libraries(vkprim-bench PRIVATE vkprim::vkprim Threads::Threads ${CMAKE_DL_LIBS} m)
target_link_options(vkprim-bench PRIVATE $<$<CONFIG:Release>:-s>)

option(VKPRIM_BENCH_PEERS "Build the benchmark's peers that are installed" ON)
if(VKPRIM_BENCH_PEERS)
  add_subdirectory(peers)
endif()
