# Finds a way to link shaderc. Distributions split it differently, and Debian 12's shared library
# lacks the glslang that it needs, so each way is tried with a real link.

# Sets flags to the linker flags for the named libraries and files to their paths, or both to
# nothing if one is missing.
function(vkprim_locate_libraries names flags files)
  set(${flags} "" PARENT_SCOPE)
  set(${files} "" PARENT_SCOPE)
  set(folders "")
  set(paths "")
  foreach(name IN LISTS names)
    find_library(path_of_${name} ${name} HINTS ENV VULKAN_SDK PATH_SUFFIXES lib NO_CACHE)
    if(NOT path_of_${name})
      return()
    endif()
    cmake_path(GET path_of_${name} PARENT_PATH folder)
    list(APPEND folders ${folder})
    list(APPEND paths ${path_of_${name}})
  endforeach()
  list(REMOVE_DUPLICATES folders)
  list(REMOVE_ITEM folders ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
  list(TRANSFORM folders PREPEND -L)
  list(TRANSFORM names PREPEND -l)
  set(${flags} ${folders} -Wl,--start-group ${names} -Wl,--end-group -lstdc++ PARENT_SCOPE)
  set(${files} ${paths} PARENT_SCOPE)
endfunction()

# shaderc has no call or macro that gives its version, so its files' contents stand for it.
function(vkprim_fingerprint_compiler files fingerprint)
  find_file(glslang_version glslang/build_info.h HINTS ${VKPRIM_SHADERC_INCLUDE_DIR} NO_CACHE)
  if(glslang_version)
    list(APPEND files ${glslang_version})
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(hashes "")
  foreach(path IN LISTS files)
    file(SHA1 ${path} hash)
    string(APPEND hashes ${hash})
  endforeach()
  string(SHA1 hash ${hashes})
  string(SUBSTRING ${hash} 0 16 hash)
  set(${fingerprint} shaderc-${hash} PARENT_SCOPE)
endfunction()

# Sets link_flags, which suit both CMake and pkg-config, and version.
function(vkprim_find_shaderc link_flags version)
  find_path(VKPRIM_SHADERC_INCLUDE_DIR shaderc/shaderc.h HINTS ENV VULKAN_SDK PATH_SUFFIXES include)
  set(probe ${PROJECT_BINARY_DIR}/shaderc_probe)
  file(WRITE ${probe}/probe.c "#include <shaderc/shaderc.h>\n"
       "int main(void) { return shaderc_compiler_initialize() == 0; }\n")
  set(glslang "glslang MachineIndependent OSDependent GenericCodeGen OGLCompiler SPIRV")
  foreach(names shaderc_shared shaderc shaderc_combined
          "shaderc_combined ${glslang} SPIRV-Tools-opt SPIRV-Tools")
    separate_arguments(names)
    vkprim_locate_libraries("${names}" flags files)
    if(NOT flags OR NOT VKPRIM_SHADERC_INCLUDE_DIR)
      continue()
    endif()
    try_compile(vkprim_shaderc_links ${probe} ${probe}/probe.c
                CMAKE_FLAGS -DINCLUDE_DIRECTORIES=${VKPRIM_SHADERC_INCLUDE_DIR}
                LINK_LIBRARIES ${flags} -lm Threads::Threads)
    if(vkprim_shaderc_links)
      vkprim_fingerprint_compiler("${files}" fingerprint)
      set(${link_flags} ${flags} PARENT_SCOPE)
      set(${version} ${fingerprint} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "shaderc is missing or does not link. Install it (Debian: libshaderc-dev), "
                      "set VULKAN_SDK, or build without it: -DVKPRIM_WITH_SHADERC=OFF.")
endfunction()
