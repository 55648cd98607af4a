# The baselines get every advantage: unlike the product, they are tuned for this processor.
foreach(name sequence_baseline table_baseline empty)
  add_executable(${name} ${name}.cpp)
  target_compile_options(${name} PRIVATE -O3 -march=native)
endforeach()
target_link_options(empty PRIVATE -Wl,--no-as-needed)
add_custom_target(baselines DEPENDS bouton sequence_baseline table_baseline empty)
