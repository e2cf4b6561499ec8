# The plumbing that the editor and the app share. It is never installed.
loopscope_layer(core/qt QT Core WIRING)
target_compile_definitions(loopscope_core_qt PRIVATE LOOPSCOPE_HELPER_DIR="${LOOPSCOPE_HELPER_DIR}")
# Windows.h must not leak its macros into the other sources of a batch.
set_source_files_properties(system_calls.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
