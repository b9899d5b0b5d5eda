foreach(name known_faults reduce running_sums scan select sort)
  vkprim_add_test(${name} LABELS core)
endforeach()

add_library(segmentings STATIC segmentings.c)
target_link_libraries(segmentings PUBLIC vkprim_test_support)
vkprim_add_test(segments LIBRARIES segmentings LABELS core)
foreach(name matrices segmented_map segmented_scan segmented_sort top_k)
  vkprim_add_test(${name} LIBRARIES segmentings SLOW_CASES)
endforeach()

vkprim_add_test(key_types LIBRARIES segmentings LABELS slow)

foreach(name bf16 expand runs scatter_floats)
  vkprim_add_test(${name} SLOW_CASES)
endforeach()

foreach(name accumulate accumulate_types bit_count division expression_types floats fusion gather
             gather_passes kernel map reduce_types refusals scan_types scatter search
             select_types sort_options sort_types
             arithmetic conversions double_math heavy_code random_accumulators random_expressions
             underflow)
  vkprim_add_test(${name})
endforeach()

# Each GLSL compiler words its errors in its own way.
vkprim_add_test(user_text LABELS platform)

vkprim_add_test(large_folds SOURCES large_folds.c generated.c LABELS large)
vkprim_add_test(large_moves LABELS large)
vkprim_add_test(scale SOURCES scale.c generated.c MANUAL)

set_property(TEST expression_types APPEND PROPERTY LABELS slow)

# These pass on a device with only 32-bit types. The first label takes a minute on SwiftShader.
set_property(TEST known_faults reduce running_sums segments scan select sort accumulate kernel map
                  scatter
             APPEND PROPERTY LABELS 32bit)
set_property(TEST accumulate_types bit_count expression_types fusion gather gather_passes
                  reduce_types scan_types select_types sort_options sort_types
                  expand matrices runs scatter_floats search segmented_map segmented_scan
                  segmented_sort top_k
             APPEND PROPERTY LABELS also_32_bit)
