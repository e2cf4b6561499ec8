loopscope_layer(app/captures QT Core USES core/qt)
loopscope_layer(app/store QT Gui USES app/captures editor/formats)
loopscope_layer(app/session QT Gui USES app/store)
loopscope_layer(app/graphs QT Widgets USES editor/art)
loopscope_layer(app/stage QT Widgets USES app/graphs app/session)
loopscope_layer(app/panels QT Widgets USES app/graphs app/session editor/view WIRING)
loopscope_layer(app/window QT Widgets USES app/panels app/stage WIRING)
loopscope_layer(app/cli QT Widgets USES app/window WIRING)

target_include_directories(loopscope_app_captures SYSTEM PUBLIC ${ZSTD_INCLUDE_DIR})
find_package(ZLIB REQUIRED)
target_link_libraries(loopscope_app_captures PUBLIC ZLIB::ZLIB ${ZSTD_LIBRARY})

# Built in, so that the program finds them wherever it is installed.
set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB embedded CONFIGURE_DEPENDS
    ${resources}/levels/* ${resources}/experiments/* ${resources}/icons/* ${resources}/pages/*
    ${resources}/scripts/*)
qt_add_resources(loopscope_app_cli resources PREFIX / BASE ${resources} FILES ${embedded})

function(loopscope_program name)
    add_executable(${name} ${ARGN} main.cpp)
    loopscope_configure(${name})
    target_link_libraries(${name} PRIVATE loopscope_app_cli)
    target_compile_definitions(${name} PRIVATE LOOPSCOPE_VERSION="${PROJECT_VERSION}")
    set_target_properties(${name} PROPERTIES AUTOMOC OFF)
endfunction()

loopscope_program(loopscope)
if(WIN32)
    loopscope_program(loopscopew WIN32) # for shortcuts: no console even flashes up
endif()

add_subdirectory(script_host)

include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__GLIBC__ features.h LOOPSCOPE_HAS_GLIBC)
set(can_record false)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND LOOPSCOPE_HAS_GLIBC)
    set(can_record true)
    add_subdirectory(probe)
endif()
target_compile_definitions(loopscope_app_session PRIVATE LOOPSCOPE_CAN_RECORD=${can_record})
