# What `record` runs: a library that is loaded into the game, and the program that reads it. Neither uses Qt.
set(CMAKE_AUTOMOC OFF)
set(built ${PROJECT_BINARY_DIR}/${LOOPSCOPE_HELPER_DIR})

add_library(loopscope_probe MODULE library/hooks.cpp library/present_timer.cpp)
find_path(VULKAN_INCLUDE_DIR vulkan/vk_layer.h)
if(VULKAN_INCLUDE_DIR)
    target_sources(loopscope_probe PRIVATE library/vulkan_layer.cpp)
    target_include_directories(loopscope_probe SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})
    configure_file(library/loopscope.json ${built}/vulkan/implicit_layer.d/loopscope.json COPYONLY)
else()
    message(WARNING "Vulkan's headers are missing (libvulkan-dev), so record will not see Vulkan games.")
endif()
loopscope_configure(loopscope_probe)
set_target_properties(loopscope_probe PROPERTIES OUTPUT_NAME loopscope-probe LIBRARY_OUTPUT_DIRECTORY ${built}
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
# A game may bring a C++ library of its own, so this one needs nothing but the C library. Its dlsym needs tail calls.
target_compile_options(loopscope_probe PRIVATE -O2 -foptimize-sibling-calls -fno-sanitize=all
    -fno-exceptions -fno-rtti -fno-threadsafe-statics)
target_link_options(loopscope_probe PRIVATE -fno-sanitize=all LINKER:--as-needed LINKER:-z,defs LINKER:-z,nodelete)
find_package(Threads REQUIRED)
target_link_libraries(loopscope_probe PRIVATE ${CMAKE_DL_LIBS} Threads::Threads)

loopscope_find_sources(sources recorder)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(loopscope_recording STATIC ${sources})
loopscope_configure(loopscope_recording)
target_link_libraries(loopscope_recording PUBLIC loopscope::core Threads::Threads util)

add_executable(loopscope_recorder recorder/main.cpp)
loopscope_configure(loopscope_recorder)
target_link_libraries(loopscope_recorder PRIVATE loopscope_recording)
set_target_properties(loopscope_recorder PROPERTIES OUTPUT_NAME loopscope-recorder RUNTIME_OUTPUT_DIRECTORY ${built})
add_dependencies(loopscope_recorder loopscope_probe)
add_dependencies(loopscope loopscope_recorder)

if(LOOPSCOPE_INSTALL)
    install(TARGETS loopscope_probe loopscope_recorder DESTINATION ${LOOPSCOPE_INSTALLED_HELPERS})
    install(DIRECTORY ${built}/vulkan DESTINATION ${LOOPSCOPE_INSTALLED_HELPERS} OPTIONAL)
endif()
