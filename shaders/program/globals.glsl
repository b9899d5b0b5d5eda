// The arguments of a stage or a step as globals, and the function that reads them.
#input $arguments[]  name, type, offset, reader (in program/arguments.glsl), and is_value if that gives an address
#input $codes[]      the user's code, if there is any: its functions' prefix, and its arguments' offset

#for $argument in $arguments
${argument.type} ${argument.name};
#endfor

#for $code in $codes
#include "parts/bad_indices.glsl"
#extension GL_EXT_spirv_intrinsics : require
/// It calls the member's own code, which is the shader that defines ${code.prefix}load.
spirv_instruction(set = "k_load", id = 1) void k_load_code(Address at);
#endfor

void k_read_arguments(const Address at) {
#for $argument in $arguments
#if ${argument.is_value}
    ${argument.name} = VKP_AT(${argument.type}, vkp_read_${argument.reader}(vkp_advance(at, ${argument.offset})));
#else
    ${argument.name} = vkp_read_${argument.reader}(vkp_advance(at, ${argument.offset}));
#endif
#endfor
#for $code in $codes
    k_load_code(vkp_advance(at, ${code.offset}));
#endfor
}
