// k_finish, which turns a K_RESULT into the output's element i.
#input $output
#input $has_finish  the user gave an expression for it

#if $has_finish
spirv_instruction(set = "k_finish", id = 1) $output k_finish(K_RESULT a, Position i);
#else
$output k_finish(const K_RESULT a, const Position i) { return ${output.convert}(a); }
#endif
