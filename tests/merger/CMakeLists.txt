foreach(name device_counts random_programs)
  vkprim_add_test(${name} LABELS core)
endforeach()

foreach(name composition scheduling)
  vkprim_add_test(${name})
endforeach()

vkprim_add_test(dispatches SOURCES dispatches.c mixed.c)
vkprim_add_test(updates SOURCES updates.c mixed.c)
