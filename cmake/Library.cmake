# The target vkprim::vkprim.
find_package(Threads REQUIRED)
include(${CMAKE_CURRENT_LIST_DIR}/VulkanHeaders.cmake)
if(NOT VKPRIM_VULKAN_INCLUDE_DIR)
  message(FATAL_ERROR "${vkprim_no_vulkan_headers}")
endif()
find_path(VKPRIM_XXHASH_INCLUDE_DIR xxhash.h)
if(NOT VKPRIM_XXHASH_INCLUDE_DIR)
  message(FATAL_ERROR "xxhash.h is missing. Install it (Debian: libxxhash-dev).")
endif()

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS shaders/*)
file(GLOB generator CONFIGURE_DEPENDS src/compile/* src/glsl/* src/spirv/* src/user/*)
add_custom_command(OUTPUT embedded_files.c
  COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR} "-DGENERATOR=${generator}"
          -DOUTPUT=embedded_files.c -P ${CMAKE_CURRENT_LIST_DIR}/EmbedShaders.cmake
  DEPENDS ${shaders} ${generator} ${CMAKE_CURRENT_LIST_DIR}/EmbedShaders.cmake VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS src/*/*.c)
list(FILTER sources EXCLUDE REGEX "/src/tool/[^/]*$")
if(VKPRIM_WITH_SHADERC)
  include(${CMAKE_CURRENT_LIST_DIR}/Shaderc.cmake)
  vkprim_find_shaderc(private_link_flags compiler_version)
  list(FILTER sources EXCLUDE REGEX "/compiler_absent\\.c$")
else()
  set(private_link_flags "")
  set(compiler_version none)
  list(FILTER sources EXCLUDE REGEX "/compiler_shaderc\\.c$")
endif()
list(APPEND private_link_flags -l${CMAKE_DL_LIBS} -lm)

add_library(vkprim ${sources} embedded_files.c)
add_library(vkprim::vkprim ALIAS vkprim)
# Before 1.0 a minor release may change the ABI.
set_target_properties(vkprim PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
target_include_directories(vkprim PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}> PRIVATE src shaders)
target_include_directories(vkprim SYSTEM PUBLIC $<BUILD_INTERFACE:${VKPRIM_VULKAN_INCLUDE_DIR}>
                           PRIVATE ${VKPRIM_XXHASH_INCLUDE_DIR})
if(VKPRIM_WITH_SHADERC)
  target_include_directories(vkprim SYSTEM PRIVATE ${VKPRIM_SHADERC_INCLUDE_DIR})
endif()
target_compile_definitions(vkprim PRIVATE VK_NO_PROTOTYPES _POSIX_C_SOURCE=200809L
                           VKPI_COMPILER_VERSION="${compiler_version}")
target_link_libraries(vkprim PRIVATE ${private_link_flags} Threads::Threads)
if(BUILD_SHARED_LIBS)
  target_link_options(vkprim PRIVATE LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
  set_target_properties(vkprim PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/exports.map)
endif()

# The same name as in the installed package, for the -I of the application's shader compiler.
set(VKPRIM_GLSL_DIR ${PROJECT_SOURCE_DIR}/shaders CACHE INTERNAL "Holds vkprim/*.glsl")
