# Script mode: writes the GLSL files under SHADER_DIR to OUTPUT as the table that
# src/glsl/templates.h declares.
file(GLOB_RECURSE names RELATIVE "${SHADER_DIR}" "${SHADER_DIR}/*.glsl")
set(arrays "")
set(entries "")
foreach(name IN LISTS names)
  string(MAKE_C_IDENTIFIER "${name}" symbol)
  file(READ "${SHADER_DIR}/${name}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const char ${symbol}[] = {${bytes}0};\n")
  string(APPEND entries "    {\"${name}\", ${symbol}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"glsl/templates.h\"\n\n${arrays}\n"
  "const vkpi_template vkpi_templates[] = {\n${entries}    {0, 0}};\n")
