# The target vkprim::vkprim.
include(${CMAKE_CURRENT_LIST_DIR}/Platform.cmake)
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
list(FILTER sources EXCLUDE REGEX "/src/(tool|platform)/[^/]*$")
list(FILTER sources EXCLUDE REGEX "/src/compile/compiler[^/]*$")
include(${CMAKE_CURRENT_LIST_DIR}/GlslCompiler.cmake)
if(VKPRIM_WITH_GLSLANG)
  vkprim_find_glslang()
  list(APPEND sources src/compile/compiler.c src/compile/compiler_glslang.c)
elseif(VKPRIM_WITH_SHADERC)
  vkprim_find_shaderc()
  list(APPEND sources src/compile/compiler.c src/compile/compiler_shaderc.c)
else()
  set(compiler_link_flags "")
  set(compiler_include_dir "")
  set(compiler_version none)
  list(APPEND sources src/compile/compiler_absent.c)
endif()
set(private_link_flags ${compiler_link_flags} ${vkprim_system_libraries})

add_library(vkprim ${sources} $<TARGET_OBJECTS:vkprim_platform_objects> embedded_files.c)
add_library(vkprim::vkprim ALIAS vkprim)
# Before 1.0 a minor release may change the ABI.
set_target_properties(vkprim PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON DEFINE_SYMBOL VKP_BUILDING_DLL)
target_include_directories(vkprim PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}> PRIVATE src shaders)
target_include_directories(vkprim SYSTEM PUBLIC $<BUILD_INTERFACE:${VKPRIM_VULKAN_INCLUDE_DIR}>
                           PRIVATE ${VKPRIM_XXHASH_INCLUDE_DIR} ${compiler_include_dir})
target_compile_definitions(vkprim PRIVATE VK_NO_PROTOTYPES
                           VKPI_COMPILER_VERSION="${compiler_version}")
target_link_libraries(vkprim PRIVATE ${private_link_flags} Threads::Threads)
if(BUILD_SHARED_LIBS AND NOT WIN32 AND NOT APPLE)
  target_link_options(vkprim PRIVATE LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
  set_target_properties(vkprim PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/exports.map)
endif()

# The same name as in the installed package, for the -I of the application's shader compiler.
set(VKPRIM_GLSL_DIR ${PROJECT_SOURCE_DIR}/shaders CACHE INTERNAL "Holds vkprim/*.glsl")
