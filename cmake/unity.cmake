# A target's files are compiled together, since most of a file's time goes on templates that the others use too.
# So no two files of one folder may have private names in common. Highway includes its files once for each
# instruction set, which works only for a file by itself.
function(compile_together target)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    file(STRINGS ${source} for_each_target REGEX "^#include <hwy/foreach_target.h>")
    if(for_each_target)
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()
