# What is installed around the program, and the Debian package. core installs itself.
install(TARGETS loopscope)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC)

if(WIN32)
    install(TARGETS loopscopew)
endif()

# The bundle is put together here, so that the build keeps the same layout on every system.
option(LOOPSCOPE_INSTALL_BUNDLE "Also install Loopscope.app, for macOS" ${APPLE})
if(LOOPSCOPE_INSTALL_BUNDLE)
    set(contents Loopscope.app/Contents)
    configure_file(Info.plist.in Info.plist @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/Info.plist DESTINATION ${contents})
    install(FILES loopscope.icns DESTINATION ${contents}/Resources)
    install(TARGETS loopscope DESTINATION ${contents}/MacOS)
    install(TARGETS loopscope_script_host DESTINATION ${contents}/${LOOPSCOPE_HELPER_DIR})
endif()

if(UNIX AND NOT APPLE)
    set(share ${CMAKE_INSTALL_DATADIR})
    install(FILES loopscope.desktop DESTINATION ${share}/applications)
    install(FILES loopscope.xml DESTINATION ${share}/mime/packages)
    install(FILES ../icons/loopscope.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
    install(FILES ../icons/loopscope.png DESTINATION ${share}/icons/hicolor/128x128/apps)
    install(FILES loopscope.bash DESTINATION ${share}/bash-completion/completions RENAME loopscope)
endif()

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    set(manual ${CMAKE_CURRENT_BINARY_DIR}/loopscope.1)
    add_custom_command(OUTPUT ${manual}.gz BYPRODUCTS ${manual}
        COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:loopscope> -DVERSION=${PROJECT_VERSION} -DOUTPUT=${manual}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/write_manual.cmake
        DEPENDS loopscope write_manual.cmake loopscope.1.in
        COMMENT "Writing the manual page" VERBATIM)
    add_custom_target(loopscope_manual ALL DEPENDS ${manual}.gz)
    install(FILES ${manual}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR DEB)
    set(CPACK_PACKAGE_CONTACT "The Loopscope project" CACHE STRING "The package's maintainer: Name <address>")
    set(CPACK_PACKAGE_DESCRIPTION "Runs game loops side by side on live, simulated or captured frames, and
explains stutter. Edits platformer levels inside their source files, and
checks that they can be won. Includes the C++ library loopscope::core.")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
        OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION devel)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    # Qt loads its platform plugins at run time, where dpkg-shlibdeps cannot see them.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS qt6-qpa-plugins)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, fonts-dejavu-core, shared-mime-info, hicolor-icon-theme")
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS bash-completion)
    include(CPack)
endif()
