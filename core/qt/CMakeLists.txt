# The plumbing that the editor and the app share. It is never installed.
loopscope_layer(core/qt QT Core WIRING)
target_compile_definitions(loopscope_core_qt PRIVATE LOOPSCOPE_HELPER_DIR="${LOOPSCOPE_HELPER_DIR}")
