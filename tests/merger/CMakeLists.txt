vkprim_add_test(random_programs SOURCES random_programs.c recipes.c LABELS core SLOW_CASES)
vkprim_add_test(random_options SOURCES random_options.c recipes.c LABELS slow)
vkprim_add_test(random_pipelines LABELS core)

foreach(name composition device_counts scheduling)
  vkprim_add_test(${name})
endforeach()

vkprim_add_test(dispatches SOURCES dispatches.c mixed.c)
vkprim_add_test(updates SOURCES updates.c mixed.c)

add_library(merger_plans STATIC plans.c)
target_link_libraries(merger_plans PUBLIC vkprim_test_support)
foreach(name pass_plans passes chains temporaries large_capacities)
  vkprim_add_test(${name} LIBRARIES merger_plans)
endforeach()
vkprim_add_test(handovers LIBRARIES merger_plans LABELS slow)

set_property(TEST random_programs temporaries APPEND PROPERTY LABELS 32bit)
set_property(TEST random_pipelines passes chains APPEND PROPERTY LABELS also_32_bit)
