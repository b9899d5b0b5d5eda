# The paths that devices other than a desktop's take, forced on any device.
foreach(name isolation watchdogs without_int64)
  vkprim_add_test(${name} LIBRARIES merger_plans)
endforeach()
