# For ./dev sanitize thread: the tests of what runs in the background.
set(sources ../app/check/tst_background_checker.cpp ../app/check/tst_level_checking.cpp
    ../app/store/tst_opening_captures.cpp ../app/session/tst_threads.cpp ../app/window/tst_window_files.cpp
    ../app/captures/tst_capture_sources.cpp tst_planted_race.cpp)
add_executable(thread_tests ${sources} pool_handoff.cpp)
loopscope_configure(thread_tests)
target_link_libraries(thread_tests PRIVATE test_support loopscope_app_cli ${CMAKE_DL_LIBS})
foreach(source ${sources})
    cmake_path(GET source STEM name)
    add_test(NAME thread/${name} COMMAND thread_tests ${name})
    set_tests_properties(thread/${name} PROPERTIES LABELS thread)
endforeach()
set_tests_properties(thread/tst_planted_race PROPERTIES
    PASS_REGULAR_EXPRESSION "ThreadSanitizer: data race [^\n]*tst_planted_race")
