include("${CMAKE_CURRENT_LIST_DIR}/loopscope-targets.cmake")
